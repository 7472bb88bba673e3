#pragma once

// In a name, backslash, LF and CR become \\, \n and \r, and the line starts with a backslash.

#include <optional>
#include <string>
#include <string_view>

namespace sum {

bool needs_escapes(std::string_view name);
std::string escaped(std::string_view name);
std::optional<std::string> unescaped(std::string_view text);

} // namespace sum
