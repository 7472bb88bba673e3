#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sum {

// The globs of --exclude. One without a slash matches a name at any depth, and one with a slash
// matches a file's whole name, as a manifest has it. A slash at its end limits it to directories.
class filter {
public:
    explicit filter(const std::vector<std::string>& globs);

    [[nodiscard]] bool empty() const { return rules_.empty(); }
    // The parents of `path` are not considered.
    [[nodiscard]] bool matches(const std::string& path, bool is_directory) const;
    // The parents that lie before the offset `from` are not considered.
    [[nodiscard]] bool matches_file_or_parent(std::string_view path, std::size_t from) const;

private:
    struct rule {
        std::string glob;
        bool is_for_path;
        bool is_for_directories;
    };

    std::vector<rule> rules_;
};

// The user's globs with a slash count from the `directory` that is walked. This makes them count
// from where names do, and adds those that are new to `globs`.
void add_globs_below(std::string_view directory, const std::vector<std::string>& given,
                     std::vector<std::string>& globs);

} // namespace sum
