#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace hashlanes::files {

inline constexpr std::size_t relay_chunk = 256 << 10;

struct relay_job {
    // Fills the buffer from an offset that counts from 0. Less than that is the end of the input.
    // If `reads_in_parallel`, a chunk may be asked for twice, and the first answer counts.
    std::function<std::size_t(std::uint64_t offset, std::span<std::byte> to)> read;
    bool reads_in_parallel;
    // Each consumer gets every chunk, in order. Different consumers run at the same time.
    std::function<void(std::size_t consumer, std::uint64_t offset, std::span<const std::byte>)>
        consume;
    std::size_t consumers;
    // Asked before each read, so it must be quick. What has been read is still consumed.
    std::function<bool()> should_pause;
};

struct relay_result {
    std::uint64_t size = 0;
    bool ended = false; // As opposed to paused.
};

// Runs one stream on this thread and up to `partners` others. Each reads a chunk and, if it is that
// chunk's turn, hashes it from its own cache; none waits while there is something to read.
relay_result relay(const relay_job& job, std::size_t partners);

} // namespace hashlanes::files
