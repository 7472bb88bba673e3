#pragma once

// A hasher's progress as bytes. docs/library.md gives the format.

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/dispatch.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

struct saved_algorithm {
    recipe how;
    std::size_t block_size;
    std::size_t digest_size;
};

// The job holds a state, the bytes after it, and how many came before those.
HASHLANES_API std::vector<std::byte> save_progress(const saved_algorithm& alg, const job& progress);
// The same, pointing into `saved`.
HASHLANES_API std::optional<job> read_progress(const saved_algorithm& alg,
                                               std::span<const std::byte> saved);

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
