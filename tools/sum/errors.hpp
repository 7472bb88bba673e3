#pragma once

#include "sum/names.hpp"

#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace sum {

// A mistake on the command line. Its message is followed by a pointer to --help.
struct usage_error : std::runtime_error {
    using runtime_error::runtime_error;
};

inline std::string error_text(int error) { return std::generic_category().message(error); }

inline std::string file_error(std::string_view name, int error) {
    return shell_quoted(name) + ": " + error_text(error);
}

} // namespace sum
