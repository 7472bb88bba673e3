#pragma once

#include "sum/cli/options.hpp"
#include "sum/cli/tool.hpp"

#include <span>
#include <string_view>

namespace sum {

// Takes the arguments after the program name. Throws `usage_error`.
options parse_arguments(const tool& self, std::span<const std::string_view> arguments);

} // namespace sum
