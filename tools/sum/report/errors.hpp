#pragma once

#include "sum/report/quoting.hpp"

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

// "name: text"
inline std::string about(std::string_view name, std::string_view text) {
    return shell_quoted(name).append(": ").append(text);
}

inline std::string file_error(std::string_view name, int error) {
    return about(name, error_text(error));
}

// "manifest: 12: text", where "-" is standard input and line 0 is the whole file.
inline std::string about_line(std::string_view path, std::uint64_t line, std::string_view text) {
    return about(path == "-" ? "standard input" : path,
                 (line != 0 ? std::to_string(line) + ": " : "").append(text));
}

} // namespace sum
