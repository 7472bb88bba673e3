#pragma once

#include "files/os/os.hpp"

#include <chrono>
#include <utility>

namespace hashlanes::files::os {

// Tells waiting for storage, which more threads would overlap, from work and from having to share
// the CPU. It is for one thread, from the time that it is made.
class wait_detector {
public:
    bool has_waited(std::chrono::steady_clock::duration taken) {
        // More than a cached file takes, and less than a read from the quickest disk.
        if (taken < std::chrono::microseconds{40}) {
            return false;
        }
        const std::uint64_t count = times_blocked();
        return std::exchange(times_blocked_, count) != count;
    }

private:
    std::uint64_t times_blocked_ = times_blocked();
};

} // namespace hashlanes::files::os
