#pragma once

#include <cstdint>

namespace sum {

// What a check or a comparison found of one file.
enum class status : std::uint8_t {
    ok,
    failed,
    failed_to_read,
    // Those of a comparison.
    unchanged,
    changed,
    missing,
    added,
    moved,
    corrupt,
    unreadable,
    uncompared, // Two manifests have it under different algorithms.
    set_aside,
};

} // namespace sum
