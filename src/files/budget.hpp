#pragma once

#include "files/os/os.hpp"
#include "files/throttle.hpp"

#include <algorithm>
#include <cstddef>

namespace hashlanes::files {

// What a run may use, by its options and the limits of the process.
struct budget {
    std::size_t workers = 1;
    std::size_t scouts = 0;
    std::size_t open_files = 1;

    static budget for_run(const file_options& options) {
        if (options.sequential) {
            return {};
        }
        // The caller needs descriptors too, and a long path takes two more while it is opened.
        const std::size_t spare = os::spare_descriptors();
        const std::size_t left_over = std::max<std::size_t>(spare / 2, 4);
        const std::size_t files = std::max(spare, left_over + 1) - left_over;
        const std::size_t threads = std::clamp<std::size_t>(files / 3, 1, os::affordable_threads());
        if (options.threads != 0) {
            return {std::min<std::size_t>(options.threads, threads), 0, files};
        }
        const std::size_t workers = std::min<std::size_t>(os::usable_cpus(), threads);
        return {workers, std::min(threads - workers, throttle::most_scouts), files};
    }
};

} // namespace hashlanes::files
