#pragma once

#include "sum/commands/feed.hpp"
#include "sum/tree/inputs.hpp"

namespace sum {

// How many threads may list directories ahead of a walk.
std::size_t most_listers(const options& given);
// Adds the excludes and the -L that a manifest has recorded.
void walk_as_described(tree& where, const std::optional<description>& described);

// Nothing if `path` is not a regular file.
std::optional<own_file> own_file_at(const std::string& path);

// A feed of the files of a tree, and of those in a list.
class tree_feed : public feed {
public:
    tree_feed(const invocation& asked, const tree& where, inputs& source);

    // After `hash_all`.
    void mention_links() const;

protected:
    [[nodiscard]] inputs& files() { return files_; }
    hashlanes::file_request& request(found_file file);
    [[nodiscard]] bool is_own_file(const hashlanes::file_result& result) const;

private:
    const tree& where_;
    std::optional<hashlanes::file_identity> redirected_output_;
    inputs& files_;
};

// Null if a later write might leave the time as it is: it is recent, or lies in the future.
std::optional<hashlanes::file_time> settled_time(const hashlanes::file_result& result,
                                                 hashlanes::file_time before_reading);

} // namespace sum
