#pragma once

#include "files/long_file.hpp"

#include <span>
#include <vector>

namespace hashlanes::files {

class pool;

// One worker's streams. They advance together, a chunk of each at a time.
class lanes {
public:
    static constexpr std::size_t most = 64;
    // Lanes fetch ahead, so fewer system calls count for more than staying in the cache.
    static constexpr std::size_t chunks_size = 3 << 20;
    static constexpr std::size_t stagger = 192; // Keeps the lanes out of each other's cache sets.
    static constexpr std::size_t memory_size = chunks_size + most * stagger;

    // `memory` is in use only during `advance`.
    lanes(pool& shared, std::span<std::byte> memory) : pool_{shared}, memory_{memory} {}

    [[nodiscard]] std::vector<stream>& streams() { return streams_; }

    // Hashes for a while. `may_fill` says that more streams may come soon.
    void advance(bool may_fill);

private:
    [[nodiscard]] std::size_t rounds_due(bool may_fill);
    void round();
    bool relay_lone_stream();
    std::size_t fill(stream& from, std::uint64_t offset, std::span<std::byte> to, bool in_turns,
                     bool is_progress);
    void retire();

    pool& pool_;
    std::span<std::byte> memory_;
    std::vector<stream> streams_;
    chunk_mixer mixer_;
    std::size_t times_held_back_ = 0;
};

} // namespace hashlanes::files
