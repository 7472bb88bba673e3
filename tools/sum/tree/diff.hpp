#pragma once

#include "sum/report/status.hpp"
#include "sum/tree/listing.hpp"

#include <functional>

namespace sum {

struct difference {
    status found;
    file_records before; // Of a file that moved, under its old name.
    file_records after;

    // A file also counts as added if it has entries, none of which vouches for it.
    [[nodiscard]] bool is_new() const { return found == status::added && before.empty(); }
    [[nodiscard]] std::string_view name() const {
        return after.empty() || (found != status::moved && !before.empty()) ? before.front().name
                                                                            : after.front().name;
    }
};

// Gives each file of either listing once, in the order of names; one that moved, at its new name.
// Files are matched by name first. Then each missing one explains one new one with its content.
void diff(const listing& before, const listing& after,
          const std::function<void(const difference&)>& each);

// Whether one time may be the other as a file system with coarser times has stored it.
bool is_same_time(hashlanes::file_time a, hashlanes::file_time b);

} // namespace sum
