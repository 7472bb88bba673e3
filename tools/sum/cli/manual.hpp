#pragma once

#include "sum/method.hpp"
#include "sum/tool.hpp"

#include <string>

namespace sum {

std::string help_text(const tool& self);
std::string man_page(const tool& self);
std::string bash_completion(const tool& self);
std::string version_text(const tool& self, const method& chosen);

} // namespace sum
