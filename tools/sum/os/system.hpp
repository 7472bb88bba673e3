#pragma once

// What the tools need of an operating system beyond reading files, under the same conventions.

#include "files/os/os.hpp"

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sum::os {

using namespace hashlanes::files::os;

inline file standard_input() { return file::borrowed(0); }
inline file standard_output() { return file::borrowed(1); }
inline file standard_error() { return file::borrowed(2); }

// The arguments, program name first. Readies the standard streams too: binary, and never closed,
// since a file that took descriptor 0 would be hashed as "-".
std::vector<std::string_view> start_process(int argc, char** argv);
// Some file systems report a failed write only now.
[[nodiscard]] int close_standard_output();

[[nodiscard]] std::size_t terminal_width(const file& terminal);
[[nodiscard]] bool read_would_wait(const file& source);
[[nodiscard]] int write_all(const file& destination, std::string_view text);
// Writes of up to this size to a pipe are not interleaved with those of other processes.
std::size_t atomic_write_size();

// Gives `each` every entry until it returns false. `path` may be a link only if it ends in a slash.
using entry_taker = std::function<bool(std::string_view name, kind type)>;
[[nodiscard]] int list_directory(const std::string& path, const entry_taker& each);
[[nodiscard]] bool matches_glob(const std::string& glob, const std::string& path);
[[nodiscard]] bool is_absolute(std::string_view path);
[[nodiscard]] std::string_view path_separators();
// The same path, with `/` for any other separator that the system has.
[[nodiscard]] std::string in_generic_form(std::string path);
// Where `path` leads: `path` itself if nothing is there, and empty for a dangling link.
[[nodiscard]] std::string without_links(const std::string& path);

[[nodiscard]] int check_writable(const std::string& path);
// For writing. Fails if `path` exists. Takes its permissions from `model`, if that exists.
[[nodiscard]] int create(const std::string& path, const std::string& model, file& created);
[[nodiscard]] int sync(const file& written);
// Keeps other runs from replacing a file in `directory` for as long as the result lives.
[[nodiscard]] file lock_directory(const std::string& directory);
// Renames within the `locked` directory, so that it lasts through a crash.
[[nodiscard]] int replace(const std::string& from, const std::string& to, const file& locked);
void remove(const std::string& path);
// Also removes it if a signal ends the process. `path` must stay valid; null calls it off.
void remove_if_killed(const char* path);

[[nodiscard]] int fill_with_random(std::span<std::byte> bytes);

// Follows links.
inline bool is_directory(const std::string& path) {
    file_info info;
    return inspect(path, info) == 0 && info.type == kind::directory;
}

// Of a regular file.
inline std::optional<hashlanes::file_identity> identity_of(const file& opened) {
    file_info info;
    const bool is_regular = opened.inspect(info) == 0 && info.type == kind::regular;
    return is_regular ? std::optional{info.identity} : std::nullopt;
}

// The same, where "-" is standard input.
inline std::optional<hashlanes::file_identity> identity_of(const std::string& path) {
    if (path == "-") {
        return identity_of(standard_input());
    }
    file_info info;
    const bool is_regular = !path.empty() && inspect(path, info) == 0 && info.type == kind::regular;
    return is_regular ? std::optional{info.identity} : std::nullopt;
}

} // namespace sum::os
