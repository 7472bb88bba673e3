#include "sum/tree/scope.hpp"

#include <iterator>

namespace sum {

scope::scope(const tree& where) : excludes_{where.globs()} {
    for (const std::string& each : where.operands) {
        const std::string folder{without_dot(with_slash(os::in_generic_form(each)))};
        if (folder.empty()) {
            has_current_directory_ = true;
        } else {
            operands_.emplace(folder, 0, folder.size() - 1);
        }
    }
    if (excludes_.empty()) {
        return;
    }
    // Only a new glob withdraws an include, since a script may repeat the old ones in every run.
    std::vector<std::string> added = where.globs();
    added.erase(added.begin(), added.begin() + std::ssize(where.recorded_excludes));
    const filter withdrawing{added};
    paths named = operands_;
    for (const std::string& each : where.recorded_includes) {
        const std::optional<std::size_t> from = below_operand(each);
        if (!from || !withdrawing.matches_file_or_parent(each + '/', *from)) {
            named.insert(each);
        }
    }
    for (const std::string& each : named) { // A directory comes before what it holds.
        if (excludes_.matches_file_or_parent(each + '/', below(includes_, each).value_or(0))) {
            includes_.insert(each);
        }
    }
}

bool scope::excludes(std::string_view key) const {
    return !excludes_.empty() &&
           excludes_.matches_file_or_parent(key, below(includes_, key).value_or(0));
}

std::vector<std::string> scope::detours() const {
    std::vector<std::string> found = includes();
    std::erase_if(found, [&](const std::string& each) {
        return operands_.contains(each) || !contains(each);
    });
    return found;
}

std::optional<std::size_t> scope::below(const paths& starts, std::string_view key) {
    for (std::size_t end = key.size(); !starts.empty() && end != npos;
         end = key.substr(0, end).rfind('/')) {
        if (starts.contains(key.substr(0, end))) {
            return end + 1;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> scope::below_operand(std::string_view key) const {
    if (const std::optional<std::size_t> from = below(operands_, key)) {
        return from;
    }
    const bool is_here = !os::is_absolute(key) && !key.starts_with("../");
    return has_current_directory_ && is_here ? std::optional<std::size_t>{0} : std::nullopt;
}

} // namespace sum
