#pragma once

// The boundary between headers and compiled kernels. Only pointers to bytes and sizes cross it.

#include <hashlanes/backend.hpp>
#include <hashlanes/detail/compiler.hpp>

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

// One stream's share of a kernel call. A state has the same bytes under every backend.
struct job {
    const std::byte* state;
    const std::byte* context; // Round keys or parameters, as the algorithm lays them out.
    const std::byte* data;
    std::size_t size;
    std::uint64_t offset; // How much of the message came before `data`.
    const std::byte* nonce;
    std::byte* out;
};

// Messages under one key have half of a job in common, and each has a `row` for the rest.
struct common_start {
    const std::byte* state;
    const std::byte* context;
    std::uint64_t offset;
};

struct row {
    const std::byte* data;
    std::size_t size;
    const std::byte* nonce;
    std::byte* out;
};

// Rows that read like a `const job*`. A kernel is written once for both, and with rows the compiler
// sees what the lanes share.
struct row_jobs {
    const common_start* start;
    const row* rows;

    HASHLANES_INLINE constexpr job operator[](std::size_t i) const noexcept {
        return {start->state,  start->context, rows[i].data, rows[i].size,
                start->offset, rows[i].nonce,  rows[i].out};
    }
    HASHLANES_INLINE constexpr row_jobs operator+(std::size_t count) const noexcept {
        return {start, rows + count};
    }
};

template <class Jobs>
inline constexpr bool start_alike = std::is_same_v<Jobs, row_jobs>;

// One job travels as arguments, because a short message feels the detour through memory.
using job_function = void (*)(const std::byte* state, const std::byte* context,
                              const std::byte* data, std::size_t size, std::uint64_t offset,
                              std::byte* out, const std::byte* nonce);

HASHLANES_INLINE void spread(job_function callee, const job& only) noexcept {
    callee(only.state, only.context, only.data, only.size, only.offset, only.out, only.nonce);
}

// A kernel takes a set of jobs, one per lane. It reads all of the set's states before it writes
// any, so `out` may be `state`, and an idle lane may repeat another's job.
struct kernel {
    backend origin;
    std::size_t lanes;

    // Absorbs `size` bytes, whole blocks, of each job and writes the new states.
    void (*absorb)(const job* jobs, std::size_t size);
    // Absorbs the rest of one message and writes its digest. Null if there are several lanes.
    job_function finish_one;
    // The same for `count` jobs, in whole sets. They finish in step, as `geometry` defines it.
    void (*finish_jobs)(const job* jobs, std::size_t count);
    void (*finish_rows)(row_jobs jobs, std::size_t count);
    // Turns a key into an initial state and a context. Null if the algorithm needs no help.
    void (*expand)(const std::byte* key, std::byte* setup);
};

// What the scheduler knows of an algorithm.
struct geometry {
    std::size_t block_size;
    std::size_t state_size;
    std::size_t slack = 0; // Messages finish in step if (size + slack) / block_size is equal.
    bool keyed = false;
};

// The most that any algorithm needs.
inline constexpr std::size_t max_block_size = 128;
inline constexpr std::size_t max_state_size = 208;
inline constexpr std::size_t max_digest_size = 64;
inline constexpr std::size_t max_lanes = 64;
inline constexpr std::size_t queue_depth = 8; // Short jobs collect up to this, if lanes are fewer.
inline constexpr std::size_t max_lanes_state = 2048; // For max(lanes, queue_depth) states.
inline constexpr std::size_t max_family_size = 16;
inline constexpr std::size_t backend_count = static_cast<std::size_t>(backend::vector128) + 1;

// Kernels are chosen for messages of these sizes, and for batches of up to `many_streams`.
inline constexpr std::array<std::size_t, 5> typical_sizes{0, 64, 256, 1024, 16384};
inline constexpr std::size_t many_streams = 2 * max_lanes + 1;

// Threads that race here store the same pointer to a constant, so relaxed order is enough.
struct kernel_cache {
    using slot = std::atomic<const kernel*>;

    std::array<slot, backend_count> one_stream;
    std::array<std::array<slot, many_streams + 1>, typical_sizes.size()> batches;
};

// All kernels of one algorithm.
struct family {
    std::string_view name; // Under which the profiles list its costs.
    geometry shape;
    std::span<const kernel> kernels; // The portable one first, and each backend's narrowest first.
    kernel_cache* cache;
    bool has_lanes = true; // Without any, a batch is a plain loop and need not be measured.
};

HASHLANES_API const kernel& choose_kernel(const family& all, backend pinned, std::size_t streams,
                                          std::size_t size) noexcept;
HASHLANES_API std::vector<backend> runnable_backends(const family& all);
HASHLANES_API void require_runnable(const family& all, backend which);

// Out of line, so that the calls that find their kernel in the cache run straight through.
HASHLANES_COLD HASHLANES_API const kernel& remember_kernel(kernel_cache::slot& cached,
                                                           const family& all, backend pinned,
                                                           std::size_t streams,
                                                           std::size_t size) noexcept;

inline const kernel& one_stream_kernel(const family& all, backend pinned) noexcept {
    auto& cached = all.cache->one_stream[static_cast<std::size_t>(pinned)];
    const kernel* const known = cached.load(std::memory_order_relaxed);
    return known != nullptr ? *known : remember_kernel(cached, all, pinned, 1, typical_sizes[3]);
}

// The kernel to start with on `streams` messages of about `size` bytes each.
inline const kernel& batch_kernel(const family& all, backend pinned, std::size_t streams,
                                  std::size_t size) noexcept {
    streams = streams < many_streams ? streams : many_streams;
    if (pinned != backend::automatic) [[unlikely]] {
        return choose_kernel(all, pinned, streams, size);
    }
    const std::size_t blocks = size < 4096 ? size / 64 : 64;
    const std::size_t typical = (static_cast<unsigned>(std::bit_width(blocks)) + 1) / 2;
    auto& cached = all.cache->batches[typical][streams];
    const kernel* const known = cached.load(std::memory_order_relaxed);
    return known != nullptr ? *known
                            : remember_kernel(cached, all, pinned, streams, typical_sizes[typical]);
}

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
