#pragma once

#include "sum/cli/tool.hpp"

#include <string>

namespace sum {

std::string help_text(const tool& self);
std::string man_page(const tool& self);
std::string bash_completion(const tool& self);
std::string version_text(const tool& self);

} // namespace sum
