#include "sum/tree/filter.hpp"

#include "sum/os/system.hpp"
#include "sum/tree/names.hpp"

#include <algorithm>

namespace sum {

filter::filter(const std::vector<std::string>& globs) {
    for (std::string_view glob : globs) {
        const bool is_for_directories = glob.ends_with('/');
        glob.remove_suffix(is_for_directories ? 1 : 0);
        const bool is_for_path = glob.find('/') != std::string_view::npos;
        glob = without_dot(glob.substr(glob.starts_with('/') ? 1 : 0));
        rules_.push_back({std::string{glob}, is_for_path, is_for_directories});
    }
}

bool filter::matches(const std::string& path, bool is_directory) const {
    const std::string whole{
        without_dot(std::string_view{path}.substr(path.starts_with('/') ? 1 : 0))};
    const std::string name = path.substr(path.rfind('/') + 1);
    const bool is_only_a_step = name.empty() || name == "." || name == "..";
    return !is_only_a_step && std::ranges::any_of(rules_, [&](const rule& each) {
        return (is_directory || !each.is_for_directories) &&
               os::matches_glob(each.glob, each.is_for_path ? whole : name);
    });
}

bool filter::matches_file_or_parent(std::string_view path, std::size_t from) const {
    for (std::size_t end = from; from < path.size() && end != std::string_view::npos;) {
        end = path.find('/', end + 1);
        if (matches(std::string{path.substr(0, end)}, end != std::string_view::npos)) {
            return true;
        }
    }
    return false;
}

void add_globs_below(std::string_view directory, const std::vector<std::string>& given,
                     std::vector<std::string>& globs) {
    const std::string folder = with_slash(directory);
    std::string prefix;
    for (const char c : without_dot(folder)) {
        prefix +=
            c == '*' || c == '?' || c == '[' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    for (std::string glob : given) {
        if (!prefix.empty() && without_slash(glob).find('/') != std::string_view::npos) {
            const std::string_view below =
                without_dot(std::string_view{glob}.substr(glob.starts_with('/') ? 1 : 0));
            glob.replace(0, glob.size() - below.size(), prefix);
        }
        if (std::ranges::count(globs, glob) == 0) {
            globs.push_back(std::move(glob));
        }
    }
}

} // namespace sum
