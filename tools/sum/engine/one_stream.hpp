#pragma once

// Reading one input from start to end, where lanes cannot help.

#include "sum/engine/input.hpp"
#include "sum/engine/progress.hpp"
#include "sum/engine/work_queue.hpp"

#include <span>

namespace sum {

inline constexpr std::size_t scratch_size = 256 << 10;

struct reading_context {
    work_queue& queue;
    progress& meter;
    std::span<std::byte, scratch_size> scratch;
};

// For a pipe, a device, or a file that is not the size that it claims. Records the outcome.
void hash_to_the_end(const input& source, const reading_context& with);

// Finishes a long stream with the help of a second thread, if one is to be had.
bool finish_with_help(stream& lone, const reading_context& with);

// Records `value`, read from the first `size` bytes, unless the file was damaged meanwhile.
void record_if_stable(const input& source, cut at, const checksum& value, std::uint64_t size,
                      const reading_context& with);

} // namespace sum
