#pragma once

#include "sum/os/os.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace sum {

struct relay_job {
    // Fills the buffer from an offset that counts from 0, unless the input ends first.
    std::function<os::read_result(std::uint64_t offset, std::span<std::byte> to)> read;
    // Takes the chunks in order, and says whether to go on.
    std::function<bool(std::span<const std::byte> chunk)> consume;
    bool reads_in_parallel;
};

// Runs one stream on this thread and a second one. Each reads a chunk and, if it is that chunk's
// turn, hashes it from its own cache; neither waits while there is something to read. Returns the
// error of the read that ended it, if any.
int relay(const relay_job& job);

} // namespace sum
