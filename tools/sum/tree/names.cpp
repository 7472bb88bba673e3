#include "sum/tree/names.hpp"

#include "sum/methods/text.hpp"
#include "sum/os/system.hpp"
#include "sum/report/errors.hpp"

#include <array>
#include <cerrno>
#include <vector>

namespace sum {
namespace {

std::string with_slashes(std::string_view name) {
    std::string turned{name};
    std::ranges::replace(turned, '\\', '/');
    return turned;
}

bool exists(const std::string& path) {
    os::file_info info;
    const int error = os::inspect(path, info);
    return error != ENOENT && error != ENOTDIR && error != ENAMETOOLONG;
}

// How editors and other systems may have changed a name, the least change first.
std::vector<std::string> spellings_of(std::string_view name) {
    std::vector<std::string> all;
    for (const std::string_view unmarked :
         {name, name.substr(name[0] == ' ' || name[0] == '*' ? 1 : 0)}) {
        for (const std::string_view bare : {unmarked, trimmed(unmarked)}) {
            for (std::string& each : std::array{std::string{bare}, with_slashes(bare)}) {
                if (!each.empty() && std::ranges::count(all, each) == 0) {
                    all.push_back(std::move(each));
                }
            }
        }
    }
    return all;
}

bool climbs_out(std::string_view name) {
    int depth = 0;
    for (std::size_t end = 0; end != std::string_view::npos && depth >= 0;
         name.remove_prefix(end + 1)) {
        end = name.find_first_of(os::path_separators());
        const std::string_view step = name.substr(0, end);
        depth += step == ".." ? -1 : static_cast<int>(!step.empty() && step != ".");
    }
    return depth < 0;
}

} // namespace

std::string_view without_prefix(std::string_view name, std::string_view prefix) {
    if (prefix.empty()) {
        return name;
    }
    const std::string folder = with_slash(without_dot(with_slashes(prefix)));
    const std::string turned = with_slashes(name);
    const std::string_view rest = without_dot(turned);
    return rest.starts_with(folder) && rest != folder
               ? name.substr(name.size() - rest.size() + folder.size())
               : name;
}

root::root(const std::string& directory) : base_{with_slash(directory)} {
    os::file_info info;
    const int error = os::inspect(directory, info);
    if (error != 0 || info.type != os::kind::directory) {
        throw std::runtime_error{file_error(directory, error != 0 ? error : ENOTDIR)};
    }
}

std::string root::path_of(std::string name) const {
    if (!base_.empty() && !name.empty() && !os::is_absolute(name)) {
        name.insert(0, base_);
    }
    return name;
}

bool root::is_left_by(std::string_view name) const {
    return !base_.empty() && (os::is_absolute(name) || climbs_out(name));
}

std::optional<std::string> root::resolve(std::string_view listed, std::string_view prefix) const {
    const std::string_view name = without_prefix(listed, prefix);
    std::string found{name};
    if (name.starts_with('*') || trimmed(name).size() != name.size() ||
        name.find('\\') != std::string_view::npos) {
        const std::vector<std::string> all = spellings_of(name);
        const auto present =
            std::ranges::find_if(all, [&](auto& each) { return exists(path_of(each)); });
        found = present != all.end() ? *present : found;
    }
    return is_left_by(found) ? std::nullopt : std::optional{os::in_generic_form(std::move(found))};
}

std::string leads_out_of_root(std::string_view listed) {
    return shell_quoted(listed) + " lies outside the directory to check; if the tree has moved, "
                                  "use --strip-prefix";
}

std::string resolve_blindly(std::string_view listed, std::string_view prefix) {
    return with_slashes(without_prefix(listed, prefix));
}

} // namespace sum
