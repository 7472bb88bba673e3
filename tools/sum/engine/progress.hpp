#pragma once

#include "sum/console.hpp"

#include <atomic>
#include <chrono>
#include <cstdint>

namespace sum {

// Counts the work, and as it goes by keeps the progress line and batched results fresh. That takes
// no thread of its own. Any thread may call.
class progress {
public:
    progress(console& out, bool wanted) : out_{out}, wanted_{wanted} {}

    void listed(std::uint64_t files, bool is_last);
    void opened(std::uint64_t files, std::uint64_t bytes);
    void read(std::uint64_t bytes);
    void reported(std::uint64_t files);
    // While a person types the input, the line would be in the way.
    void pause(bool paused) { paused_ = paused; }

private:
    using clock = std::chrono::steady_clock;

    void tick();
    [[nodiscard]] std::string line(clock::duration elapsed) const;

    console& out_;
    bool wanted_;
    clock::time_point start_ = clock::now();
    std::atomic<clock::duration> next_line_{std::chrono::seconds{1}};
    std::atomic<std::uint64_t> files_listed_{0};
    std::atomic<std::uint64_t> files_opened_{0};
    std::atomic<std::uint64_t> files_reported_{0};
    std::atomic<std::uint64_t> bytes_opened_{0};
    std::atomic<std::uint64_t> bytes_read_{0};
    std::atomic<bool> all_listed_{false};
    std::atomic<bool> paused_{false};
};

} // namespace sum
