#pragma once

// The boundary between headers and compiled kernels. Only pointers to bytes and sizes cross it.

#include <hashlanes/backend.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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

// A kernel takes a set of jobs, one per lane. It reads all of the set's states before it writes
// any, so `out` may be `state`, and an idle lane may repeat another's job.
struct kernel {
    backend origin;
    std::size_t lanes;
    double cycles; // To advance every lane by 64 bytes. Only ranks kernels against each other.

    // Absorbs `size` bytes, whole blocks, of each job and writes the new states.
    void (*absorb)(const job* jobs, std::size_t size);
    // Absorbs the rest of one message and writes its digest. Null if there are several lanes.
    void (*finish)(const job* jobs);
    // The same for `count` jobs, in whole sets. They finish in step, as `geometry` defines it.
    void (*finish_all)(const job* jobs, std::size_t count);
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

inline constexpr std::size_t max_lanes = 48;
inline constexpr std::size_t queue_depth = 8; // Short jobs collect up to this, if lanes are fewer.
inline constexpr std::size_t max_lanes_state = 2048; // For max(lanes, queue_depth) states.
inline constexpr std::size_t backend_count = static_cast<std::size_t>(backend::vector128) + 1;

// One backend's kernels for one algorithm. Unused entries have no lanes.
using kernel_table = std::array<kernel, 4>;
using kernel_cache =
    std::array<std::array<std::atomic<const kernel*>, backend_count>, max_lanes + 1>;

// All kernels of one algorithm.
struct family {
    geometry shape;
    std::span<const kernel_table* const> tables;
    kernel_cache* cache;
};

const kernel& choose_kernel(const family& kernels, backend pinned, std::size_t streams) noexcept;
std::vector<backend> runnable_backends(const family& kernels);
void require_runnable(const family& kernels, backend which);

// Threads that race here store the same pointer to a constant, so relaxed order is enough.
inline const kernel& kernel_for(const family& kernels, backend pinned,
                                std::size_t streams) noexcept {
    streams = streams < max_lanes ? streams : max_lanes;
    auto& cached = (*kernels.cache)[streams][static_cast<std::size_t>(pinned)];
    const kernel* chosen = cached.load(std::memory_order_relaxed);
    if (chosen == nullptr) [[unlikely]] {
        chosen = &choose_kernel(kernels, pinned, streams);
        cached.store(chosen, std::memory_order_relaxed);
    }
    return *chosen;
}

} // namespace hashlanes::detail
