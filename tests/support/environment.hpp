#pragma once

#include <cstdlib>
#include <string>

namespace test {

// Empty if the variable is not set.
inline std::string environment(const char* name) {
    const char* const value = std::getenv(name); // NOLINT(*-mt-unsafe)
    return value != nullptr ? value : "";
}

} // namespace test
