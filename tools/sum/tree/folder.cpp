#include "sum/tree/folder.hpp"

#include "sum/os/system.hpp"

#include <algorithm>
#include <cerrno>
#include <ranges>

namespace sum {
namespace {

std::string path_below_root(const folder& last) {
    std::vector<std::string_view> steps;
    for (const folder* each = &last; each->parent != nullptr; each = each->parent) {
        steps.emplace_back(each->as_child->name);
    }
    std::string path;
    for (const std::string_view step : std::views::reverse(steps)) {
        path += step;
    }
    return path;
}

// ELOOP if a link has led back to a directory above.
int identify(folder& entered, const std::string& path) {
    os::file_info info;
    if (const int error = os::inspect(path, info); error != 0) {
        return error;
    }
    entered.identity = info.identity;
    for (const folder* above = entered.parent; above != nullptr; above = above->parent) {
        if (above->identity == entered.identity) {
            return ELOOP;
        }
    }
    return 0;
}

} // namespace

bool is_temporary_name(std::string_view name) {
    return name.starts_with(".hashlanes-") && name.ends_with(".tmp");
}

void folder::list(const walk_rules& rules) {
    const std::string below = path_below_root(*this);
    const std::string path = rules.path + below;
    const auto take = [&](std::string_view name, os::kind type) {
        child found{std::string{name}, type == os::kind::link};
        if (found.is_link && rules.follows_links) {
            os::file_info target;
            found.error = os::inspect(path + found.name, target);
            type = found.error == 0 ? target.type : os::kind::regular;
        }
        const bool is_directory = type == os::kind::directory;
        const bool is_left_out =
            type == os::kind::other || (!is_directory && is_temporary_name(name)) ||
            (!rules.excludes.empty() &&
             rules.excludes.matches(rules.name + below + found.name, type != os::kind::regular));
        if (!is_left_out && type == os::kind::link) {
            ++links_left_out;
        } else if (!is_left_out) {
            found.name += is_directory ? "/" : "";
            children.push_back(std::move(found));
        }
        return true;
    };
    error = rules.follows_links ? identify(*this, path) : 0;
    if (error == 0) {
        const bool may_be_link = parent == nullptr || as_child->is_link;
        error = os::list_directory(path.substr(0, path.size() - (may_be_link ? 0 : 1)), take);
    }
    children.resize(error == 0 ? children.size() : 0);
    std::ranges::sort(children, {}, &child::name);
    for (const child& each : children) {
        if (each.name.ends_with('/')) {
            subfolders.push_back(std::make_unique<folder>(folder{this, &each}));
        }
    }
}

} // namespace sum
