#pragma once

#include "sum/os/os.hpp"

#include <optional>
#include <string>

namespace sum {

// Of a regular file, where "-" is standard input.
std::optional<os::identity> identity_of(const std::string& path);
std::optional<os::identity> identity_of(const os::file& opened);

} // namespace sum
