#pragma once

// Hands the scheduler a batch of any length without allocating: it asks for items, which are jobs
// or rows, as it needs them.

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/compiler.hpp>
#include <hashlanes/detail/dispatch.hpp>

#include <cstddef>
#include <cstdint>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

enum class phase : std::uint8_t { absorb, finish };

// The sizes of a batch's items.
struct extent {
    std::size_t count = 0;
    std::size_t shortest = SIZE_MAX;
    std::size_t longest = SIZE_MAX; // So that the first size lies outside.
    std::uint64_t total = 0;

    constexpr void add(std::size_t size) noexcept {
        ++count;
        total += size;
        // A rare branch. With a plain minimum and maximum, each size would wait for the one before.
        if (size - shortest > longest - shortest) [[unlikely]] {
            longest = size > longest || shortest == SIZE_MAX ? size : longest;
            shortest = size < shortest ? size : shortest;
        }
    }

    [[nodiscard]] constexpr std::size_t mean() const noexcept {
        return shortest >= longest ? longest : (total / count) & SIZE_MAX;
    }
};

template <class Item>
struct item_source {
    const void* items;
    // Writes `count` items from `first` on, `stride` apart.
    void (*describe)(const void* items, std::size_t first, std::size_t count, Item* out,
                     std::size_t stride);
};

template <class Item, class ItemAt>
item_source<Item> source_of(const ItemAt& item_at) noexcept {
    return {&item_at, [](const void* items, std::size_t first, std::size_t count,
                         Item* __restrict out, std::size_t stride) {
                for (std::size_t i = 0; i < count; ++i) {
                    out[i * stride] = (*static_cast<const ItemAt*>(items))(first + i);
                }
            }};
}

struct batch {
    const family* kernels;
    backend pinned;
    phase goal;
    extent sizes;
};

// These may ask for an item more than once.
HASHLANES_API void schedule(const batch& work, item_source<job> jobs) noexcept;
HASHLANES_API void schedule(const batch& work, const common_start& start,
                            item_source<row> rows) noexcept;

// Finishes each row as the rest of a message that has got as far as `prefix`.
HASHLANES_API void continue_with_rows(const recipe& how, const job& prefix, std::size_t block_size,
                                      const extent& sizes, item_source<row> rows) noexcept;

// What is left of a job after its whole blocks, which it absorbs into `state`.
inline job absorb_whole_blocks(const recipe& how, job from, std::size_t block_size,
                               std::byte* state) noexcept {
    const std::size_t whole = from.size / block_size * block_size;
    if (whole == 0) {
        return from;
    }
    from.out = state;
    how.one_stream().absorb(&from, whole);
    return {state,      from.context, from.data + whole, from.size - whole, from.offset + whole,
            from.nonce, nullptr};
}

HASHLANES_INLINE bool lanes_pay(const recipe& how, const extent& sizes) noexcept {
    return sizes.count > 1 &&
           batch_kernel(*how.kernels, how.pinned, sizes.count, sizes.mean()).lanes > 1;
}

// Runs `job_at(i)` for each of the `sizes`.
template <class JobAt>
HASHLANES_INLINE void run_jobs(const recipe& how, phase goal, const extent& sizes,
                               const JobAt& job_at) {
    if (lanes_pay(how, sizes)) {
        // Only the copy escapes, so the loop below works from registers.
        const JobAt copy = job_at; // NOLINT(performance-unnecessary-copy-initialization)
        return schedule({how.kernels, how.pinned, goal, sizes}, source_of<job>(copy));
    }
    const kernel& single = how.one_stream();
    for (std::size_t i = 0; i < sizes.count; ++i) {
        const job next = job_at(i);
        if (goal == phase::finish) {
            spread(single.finish_one, next);
        } else if (next.size != 0) {
            single.absorb(&next, next.size);
        }
    }
}

// Finishes each `row_at(i)` as a whole message. `measure()` gives their extent.
template <class Measure, class RowAt>
HASHLANES_INLINE void run_rows(const recipe& how, std::size_t count, const Measure& measure,
                               const RowAt& row_at) {
    if (count > 1 && how.kernels->has_lanes) {
        if (const extent sizes = measure(); lanes_pay(how, sizes)) {
            const RowAt copy = row_at; // NOLINT(performance-unnecessary-copy-initialization)
            return schedule({how.kernels, how.pinned, phase::finish, sizes},
                            {how.initial_state, how.context, 0}, source_of<row>(copy));
        }
    }
    const job_function finish = how.one_stream().finish_one;
    for (std::size_t i = 0; i < count; ++i) {
        const row next = row_at(i);
        finish(how.initial_state, how.context, next.data, next.size, 0, next.out, next.nonce);
    }
}

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
