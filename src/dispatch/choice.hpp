#pragma once

// Which kernel runs a batch. These functions are pure, so tests can ask about any CPU.

#include "cpu/features.hpp"
#include "dispatch/profiles.hpp"

#include <hashlanes/detail/dispatch.hpp>

#include <cstddef>

namespace hashlanes::detail {

// What the scheduler adds to a batch, in cycles. A plain loop over the messages does without it.
inline constexpr float scheduling_cycles = 145;

// The widest of the kernels that together hash `streams` messages of `size` bytes soonest. From
// `many_streams` on, the kernel that costs least for each lane.
const kernel& cheapest_kernel(const family& all, cpu::feature_set features, const profile& costs,
                              std::size_t streams, std::size_t size) noexcept;

// The narrowest kernel of a backend that holds all `streams`, or else its widest. It ignores costs,
// so that on any CPU each kernel is the choice for some batch, and tests reach them all.
const kernel& pinned_kernel(const family& all, backend pinned, std::size_t streams) noexcept;

} // namespace hashlanes::detail
