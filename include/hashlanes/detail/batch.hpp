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

// Whether lanes save more than the scheduler costs, which a few short messages do not.
inline bool lanes_pay(const recipe& how, std::size_t count, std::uint64_t total_size,
                      bool ragged = false) noexcept {
    const kernel& single = how.kernel_for(1);
    const kernel& wide = how.kernel_for(count);
    const auto scheduler_cycles =
        static_cast<double>(static_cast<std::int64_t>(160 + (ragged ? 20 * count : 0)));
    const auto busy =
        static_cast<double>(static_cast<int>(count < wide.lanes ? count : wide.lanes));
    const auto blocks = static_cast<double>(static_cast<std::int64_t>(total_size / 64 + count));
    return (single.cycles * busy - wide.cycles) * blocks > scheduler_cycles * busy;
}

// Runs `job_at(i)` for each i below `count`. It may ask for a job more than once.
template <class JobAt>
void run_jobs(const recipe& how, phase goal, std::size_t count, const JobAt& job_at) {
    std::size_t shortest = SIZE_MAX;
    std::size_t longest = 0;
    std::uint64_t total_size = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t size = job_at(i).size;
        shortest = size < shortest ? size : shortest;
        longest = size > longest ? size : longest;
        total_size += size;
    }
    if (!lanes_pay(how, count, total_size, shortest != longest)) {
        const kernel& single = how.kernel_for(1);
        for (std::size_t i = 0; i < count; ++i) {
            const job next = job_at(i);
            if (goal == phase::finish) {
                single.finish(&next);
            } else if (next.size != 0) {
                single.absorb(&next, next.size);
            }
        }
        return;
    }
    const auto describe = [](const void* source, std::size_t first, std::size_t wanted,
                             job* __restrict out) {
        for (std::size_t i = 0; i < wanted; ++i) {
            out[i] = (*static_cast<const JobAt*>(source))(first + i);
        }
    };
    schedule(
        {how.kernels, how.pinned, goal, count, shortest, longest, total_size, &job_at, describe});
}

} // namespace hashlanes::detail
