#include "sum/tree/inputs.hpp"

#include "sum/tree/scope.hpp"

#include <cerrno>

namespace sum {

std::vector<std::string> tree::globs() const {
    std::vector<std::string> all = recorded_excludes;
    for (auto each = operands.begin(); each != operands.end() && !excludes.empty(); ++each) {
        add_globs_below(*each, excludes, all);
    }
    return all;
}

supply inputs::next(found_file& made, bool may_wait) {
    if (ahead_.empty()) {
        return find_next(made, may_wait);
    }
    made = std::move(ahead_.front());
    ahead_.pop_front();
    return supply::ready;
}

void inputs::look_ahead(const std::atomic<bool>& enough) {
    found_file file;
    for (std::size_t bytes = 0;
         bytes < 4 << 20 && !enough && find_next(file, false) == supply::ready;) {
        bytes += sizeof file + file.name.size();
        ahead_.push_back(std::exchange(file, {}));
    }
}

supply inputs::find_next(found_file& made, bool may_wait) {
    for (;;) {
        if (walk_) {
            if (std::optional<found_file> found = walk_->next()) {
                made = std::move(*found);
                return supply::ready;
            }
            links_left_out_ += walk_->links_left_out();
            walk_.reset();
        }
        made = {};
        const supply named = next_name(made.name, may_wait);
        if (named == supply::exhausted && next_detour(made.name)) {
            if (!made.name.ends_with('/')) {
                return supply::ready;
            }
            enter(made.name, where_.globs());
            continue;
        }
        if (named != supply::ready || !where_.is_walked || made.name == "-" ||
            !os::is_directory(where_.base.path_of(made.name))) {
            return named;
        }
        std::vector<std::string> globs = where_.recorded_excludes;
        add_globs_below(made.name, where_.excludes, globs);
        enter(with_slash(made.name), globs);
    }
}

void inputs::enter(const std::string& directory, const std::vector<std::string>& globs) {
    walk_.emplace(walk_rules{directory, where_.base.path_of(directory), filter{globs},
                             where_.follows_links, most_listers_});
}

// A directory gets a slash. Unlike an operand, one that is gone is no error: its entries are
// missing.
bool inputs::next_detour(std::string& name) {
    if (!detours_) {
        detours_ =
            where_.recorded_includes.empty() ? std::vector<std::string>{} : scope{where_}.detours();
    }
    while (!detours_->empty()) {
        name = detours_->back() == "-" ? "./-" : detours_->back();
        detours_->pop_back();
        if (where_.base.is_left_by(name)) {
            continue;
        }
        os::file_info info;
        const int error = os::inspect(where_.base.path_of(name), info);
        if (error == 0 && info.type == os::kind::directory) {
            name += '/';
            return true;
        }
        if (error == 0 ? info.type == os::kind::regular : error != ENOENT && error != ENOTDIR) {
            return true;
        }
    }
    return false;
}

supply inputs::next_name(std::string& name, bool may_wait) {
    if (!operands_.empty()) {
        name = operands_.front();
        operands_ = operands_.subspan(1);
        return supply::ready;
    }
    supply got = list_ ? supply::ready : supply::exhausted;
    std::string_view record;
    while (list_ && got == supply::ready && record.empty()) {
        got = list_->next(record, may_wait);
    }
    name = record;
    return got;
}

} // namespace sum
