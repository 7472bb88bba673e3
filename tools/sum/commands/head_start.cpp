#include "sum/commands/head_start.hpp"

#include "sum/commands/tree_feed.hpp"

#include <system_error>

namespace sum {

void head_start::begin(const std::optional<description>& described) {
    if (given_.sequential || given_.jobs == 1 || os::usable_cpus() == 1 ||
        os::affordable_threads() == 1 || os::spare_descriptors() < 8) {
        return;
    }
    assumed_ = where_;
    walk_as_described(assumed_, described);
    inputs& files = files_.emplace(assumed_, most_listers(given_));
    try {
        walking_ = std::async(std::launch::async, [this, &files] { files.look_ahead(has_ended_); });
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): the survey can do it all.
    }
}

inputs& head_start::finish() {
    has_ended_ = true;
    if (walking_.valid()) {
        walking_.get();
    }
    const bool was_right = assumed_.follows_links == where_.follows_links &&
                           assumed_.recorded_excludes == where_.recorded_excludes &&
                           assumed_.recorded_includes == where_.recorded_includes;
    return files_ && was_right ? *files_ : files_.emplace(where_, most_listers(given_));
}

} // namespace sum
