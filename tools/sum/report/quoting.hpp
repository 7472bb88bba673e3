#pragma once

// File names are bytes. These are the ways in which they appear in text.

#include <optional>
#include <string>
#include <string_view>

namespace sum {

// In a message: quoted as a shell would take it back.
std::string shell_quoted(std::string_view name);

// On a terminal: control characters and bytes that are not UTF-8 become \xNN.
std::string harmless(std::string_view text);

// In JSON, with its quotes. Text that is not UTF-8 has no such form.
std::optional<std::string> json_string(std::string_view text);

} // namespace sum
