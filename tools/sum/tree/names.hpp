#pragma once

// The one place where a name in a manifest or on the command line becomes a file.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace sum {

// Names that differ only by a leading "./" are of the same file.
inline std::string_view without_dot(std::string_view name) {
    while (name.starts_with("./")) {
        name.remove_prefix(std::min(name.find_first_not_of('/', 1), name.size()));
    }
    return name;
}

inline std::string with_slash(std::string_view directory) {
    return std::string{directory}.append(directory.ends_with('/') ? "" : "/");
}

// A directory's name as the user would write it.
inline std::string_view without_slash(std::string_view name) {
    return name.substr(0, name.size() - (name.size() > 1 && name.ends_with('/') ? 1 : 0));
}

// For --strip-prefix. A name that is not in that directory stays as it is.
std::string_view without_prefix(std::string_view name, std::string_view prefix);

// Where names count from.
class root {
public:
    root() = default;
    // Throws unless it is a directory.
    explicit root(const std::string& directory);

    [[nodiscard]] bool is_current_directory() const { return base_.empty(); }
    [[nodiscard]] std::string path_of(std::string name) const;
    // Whether a directory was given, and `name` is absolute or climbs out of it.
    [[nodiscard]] bool is_left_by(std::string_view name) const;

    // The name by which an entry's file is found: as written, less `prefix`, if that exists; else
    // without stray blanks or a stray marker, and with `/` for `\`. Nothing if it leads out of a
    // directory that was given, since that would check the original in place of the copy.
    [[nodiscard]] std::optional<std::string> resolve(std::string_view listed,
                                                     std::string_view prefix) const;

private:
    std::string base_; // With its slash.
};

// What to say of a name that `resolve` has refused.
std::string leads_out_of_root(std::string_view listed);

// `resolve` for a manifest that has no files at hand.
std::string resolve_blindly(std::string_view listed, std::string_view prefix);

} // namespace sum
