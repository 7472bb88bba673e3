#pragma once

// Hands the scheduler a batch of any length without allocating: it asks for jobs as it needs them.

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/dispatch.hpp>

#include <cstddef>
#include <cstdint>

namespace hashlanes::detail {

enum class phase : std::uint8_t { absorb, finish };

struct batch {
    const family* kernels;
    backend pinned;
    phase goal;
    std::size_t count;
    std::size_t shortest;
    std::size_t longest;
    std::uint64_t total_size;
    const void* source;
    void (*describe)(const void* source, std::size_t first, std::size_t count, job* out);
};

void schedule(const batch& work) noexcept;

// Runs `job_at(i)` for each i below `count`. It may ask for a job more than once.
template <class JobAt>
void run_jobs(const recipe& how, phase goal, std::size_t count, const JobAt& job_at) {
    if (const kernel& narrow = how.kernel_for(count); narrow.lanes == 1) {
        for (std::size_t i = 0; i < count; ++i) {
            const job single = job_at(i);
            if (goal == phase::finish) {
                narrow.finish(&single);
            } else if (single.size != 0) {
                narrow.absorb(&single, single.size);
            }
        }
        return;
    }

    std::size_t shortest = SIZE_MAX;
    std::size_t longest = 0;
    std::uint64_t total_size = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t size = job_at(i).size;
        shortest = size < shortest ? size : shortest;
        longest = size > longest ? size : longest;
        total_size += size;
    }
    const auto describe = [](const void* source, std::size_t first, std::size_t wanted, job* out) {
        const JobAt local = *static_cast<const JobAt*>(source); // Stores to `out` cannot alias it.
        for (std::size_t i = 0; i < wanted; ++i) {
            out[i] = local(first + i);
        }
    };
    schedule(
        {how.kernels, how.pinned, goal, count, shortest, longest, total_size, &job_at, describe});
}

} // namespace hashlanes::detail
