#pragma once

// Hands the scheduler a batch of any length without allocating: it asks for jobs as it needs them.

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/compiler.hpp>
#include <hashlanes/detail/dispatch.hpp>

#include <cstddef>
#include <cstdint>

namespace hashlanes::detail {

enum class phase : std::uint8_t { absorb, finish };

// The sizes of a batch's jobs.
struct extent {
    std::size_t count = 0;
    std::size_t shortest = SIZE_MAX;
    std::size_t longest = 0;
    std::uint64_t total = 0;

    constexpr void add(std::size_t size) noexcept {
        ++count;
        shortest = size < shortest ? size : shortest;
        longest = size > longest ? size : longest;
        total += size;
    }
};

struct batch {
    const family* kernels;
    backend pinned;
    phase goal;
    extent sizes;
    const void* source;
    // Writes `count` jobs from `first` on, `stride` apart.
    void (*describe)(const void* source, std::size_t first, std::size_t count, job* out,
                     std::size_t stride);
};

void schedule(const batch& work) noexcept;

// Whether lanes save more than the scheduler costs, which a few short messages do not.
HASHLANES_INLINE bool lanes_pay(const recipe& how, const kernel& single,
                                const extent& sizes) noexcept {
    if (sizes.count < 2) {
        return false;
    }
    const kernel& wide = how.kernel_for(sizes.count);
    if (wide.lanes == 1) {
        return false;
    }
    // Signed, which converts in one instruction.
    const auto real = [](std::uint64_t n) {
        return static_cast<double>(static_cast<std::int64_t>(n));
    };
    const double overhead = real(160 + (sizes.shortest == sizes.longest ? 0 : 20 * sizes.count));
    const double busy = real(sizes.count < wide.lanes ? sizes.count : wide.lanes);
    const double blocks = real(sizes.total / 64 + sizes.count);
    return (single.cycles * busy - wide.cycles) * blocks > overhead * busy;
}

// Runs `job_at(i)` for each of the `sizes`. It may ask for a job more than once.
template <class JobAt>
HASHLANES_INLINE void run_jobs(const recipe& how, phase goal, const extent& sizes,
                               const JobAt& job_at) {
    const kernel& single = how.kernel_for(1);
    if (!lanes_pay(how, single, sizes)) {
        for (std::size_t i = 0; i < sizes.count; ++i) {
            const job next = job_at(i);
            if (goal == phase::finish) {
                single.finish(&next);
            } else if (next.size != 0) {
                single.absorb(&next, next.size);
            }
        }
        return;
    }
    const auto describe = [](const void* source, std::size_t first, std::size_t count,
                             job* __restrict out, std::size_t stride) {
        for (std::size_t i = 0; i < count; ++i) {
            out[i * stride] = (*static_cast<const JobAt*>(source))(first + i);
        }
    };
    // Only the copy escapes, so the loop above works from registers.
    const JobAt source = job_at; // NOLINT(performance-unnecessary-copy-initialization)
    schedule({how.kernels, how.pinned, goal, sizes, &source, describe});
}

} // namespace hashlanes::detail
