#include "sum/tree/scope.hpp"

namespace sum {

scope::scope(const tree& where) : excludes_{where.globs()} {
    for (const std::string& each : where.operands) {
        const std::string folder{without_dot(with_slash(each))};
        if (folder.empty()) {
            has_current_directory_ = true;
        } else {
            operands_.emplace(folder, 0, folder.size() - 1);
        }
    }
}

std::optional<std::size_t> scope::below_operand(std::string_view key) const {
    for (std::size_t end = key.size(); !operands_.empty() && end != npos;
         end = key.substr(0, end).rfind('/')) {
        if (operands_.contains(key.substr(0, end))) {
            return end + 1;
        }
    }
    const bool is_here = !os::is_absolute(key) && !key.starts_with("../");
    return has_current_directory_ && is_here ? std::optional<std::size_t>{0} : std::nullopt;
}

} // namespace sum
