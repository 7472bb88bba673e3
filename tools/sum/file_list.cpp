#include "sum/file_list.hpp"

#include "sum/errors.hpp"

#include <algorithm>

namespace sum {

file_list::file_list(const options& given, const engine_settings& settings,
                     std::function<void(const std::string&)> complain)
    : settings_{settings}, complain_{std::move(complain)},
      recursive_{given.recursive || !given.audit.empty()}, operands_{given.operands} {
    if (!given.files_from.empty()) {
        list_.emplace(given.files_from, '\n');
    } else if (!given.files0_from.empty()) {
        list_.emplace(given.files0_from, '\0');
    } else if (operands_.empty()) {
        implied_operand_ = recursive_ ? "." : "-";
        operands_ = {&implied_operand_, 1};
    }
}

supply file_list::next(task& made, bool may_wait) {
    for (;;) {
        if (levels_.empty()) {
            const supply named = next_name(made, may_wait);
            if (named != supply::ready || !is_directory(made)) {
                return named;
            }
            path_ = std::exchange(made.name, {});
            path_ += path_.ends_with('/') ? "" : "/";
        } else if (levels_.back().names.empty()) {
            levels_.pop_back();
            continue;
        } else {
            path_.resize(levels_.back().prefix_size);
            path_ += levels_.back().names.back();
            levels_.back().names.pop_back();
        }
        if (!path_.ends_with('/')) {
            made.name = path_;
            made.found_by_walk = true;
            return supply::ready;
        }
        if (!descend(made)) {
            return supply::ready;
        }
    }
}

supply file_list::next_name(task& made, bool may_wait) {
    if (!operands_.empty()) {
        made.name = operands_.front();
        operands_ = operands_.subspan(1);
    } else if (!list_) {
        return supply::exhausted;
    } else {
        std::string_view name;
        supply got = supply::ready;
        while (got == supply::ready && name.empty()) {
            got = list_->next(name, may_wait);
        }
        if (got == supply::exhausted && list_->problem() != record_reader::trouble::none) {
            made = complaint(list_->complaint("--files0-from"));
            list_.reset();
            return supply::ready;
        }
        if (got != supply::ready) {
            return got;
        }
        made.name = name;
    }
    if (made.is_standard_input() && list_ && list_->is_standard_input()) {
        made = complaint("standard input cannot be both the list and a file");
    }
    return supply::ready;
}

bool file_list::is_directory(const task& named) const {
    os::file_info info;
    return recursive_ && !named.action && !named.is_standard_input() &&
           os::inspect(settings_.path_of(named.name), info) == 0 &&
           info.type == os::kind::directory;
}

// Reads the whole directory and closes it, so that depth costs no descriptors.
bool file_list::descend(task& made) {
    std::vector<os::directory_entry> entries;
    if (const int error = os::list_directory(settings_.path_of(path_), entries); error != 0) {
        made = complaint(
            file_error(path_.substr(0, std::max<std::size_t>(path_.size() - 1, 1)), error));
        return false;
    }
    level& deeper = levels_.emplace_back(level{path_.size(), {}});
    deeper.names.reserve(entries.size());
    for (os::directory_entry& each : entries) {
        if (each.type != os::kind::other) {
            // With its slash, a directory sorts where the paths below it do.
            deeper.names.push_back(
                std::move(each.name += each.type == os::kind::directory ? "/" : ""));
        }
    }
    std::ranges::sort(deeper.names, std::greater{});
    return true;
}

task file_list::complaint(std::string text) const {
    return task::in_turn([this, text = std::move(text)] { complain_(text); });
}

} // namespace sum
