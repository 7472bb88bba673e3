#pragma once

// File names are bytes. These are the ways in which they appear in text.

#include <optional>
#include <string>
#include <string_view>

namespace sum {

// In a manifest: backslash, LF and CR become \\, \n and \r, and the line starts with a backslash.
bool needs_escapes(std::string_view name);
std::string escaped(std::string_view name);
std::optional<std::string> unescaped(std::string_view text);

// "name: verdict", perhaps with a second name after it. Escaped only for LF, as GNU does.
std::string result_line(std::string_view name, std::string_view verdict,
                        std::string_view other_name = {});

// In a message: quoted as a shell would take it back.
std::string shell_quoted(std::string_view name);

// On a terminal: control characters and bytes that are not UTF-8 become \xNN.
std::string harmless(std::string_view text);

} // namespace sum
