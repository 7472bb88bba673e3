#pragma once

#include <hashlanes/files.hpp>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace sum {

// How large a job is, as far as that is known.
struct job_size {
    std::optional<std::uint64_t> files{};
    std::optional<std::uint64_t> bytes{};

    void add_file(std::optional<std::uint64_t> size) {
        files = files.value_or(0) + 1;
        bytes = bytes && size ? std::optional{*bytes + *size} : std::nullopt;
    }
};

// "120/500 files, 1.2 GiB of 5.0 GiB, 600.0 MiB/s, 0:00:07 left"
std::string progress_line(std::uint64_t files_done, const hashlanes::file_progress& so_far,
                          const job_size& total, std::chrono::duration<double> elapsed);

} // namespace sum
