#include "sum/engine/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sum {
namespace {

std::string in_units(double bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
    std::size_t unit = 0;
    for (; bytes >= 1000 && unit + 1 < units.size(); ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{:.1f} {}", bytes, units[unit]);
}

} // namespace

void progress::listed(std::uint64_t files, bool is_last) {
    files_listed_ += files;
    all_listed_ = is_last;
}

void progress::opened(std::uint64_t files, std::uint64_t bytes) {
    files_opened_ += files;
    bytes_opened_ += bytes;
}

void progress::read(std::uint64_t bytes) {
    bytes_read_ += bytes;
    tick();
}

void progress::reported(std::uint64_t files) {
    files_reported_ += files;
    tick();
}

void progress::tick() {
    const clock::time_point now = clock::now();
    out_.flush_if_stale(now);
    const clock::duration elapsed = now - start_;
    clock::duration due = next_line_;
    if (wanted_ && !paused_ && elapsed >= due &&
        next_line_.compare_exchange_strong(due, elapsed + std::chrono::milliseconds{200}) &&
        os::file::standard_error().is_terminal()) {
        out_.show_progress(line(elapsed));
    }
}

std::string progress::line(clock::duration elapsed) const {
    const auto bytes = static_cast<double>(bytes_read_);
    const double rate = bytes / std::chrono::duration<double>{elapsed}.count();
    std::string text = std::to_string(files_reported_);
    if (all_listed_) {
        text += "/" + std::to_string(files_listed_);
    }
    text += fmt::format(" files, {}, {}/s", in_units(bytes), in_units(rate));

    // Files that are not open yet are taken to be like those that are.
    const auto opened = static_cast<double>(files_opened_);
    const double total = static_cast<double>(bytes_opened_) *
                         std::max(static_cast<double>(files_listed_) / std::max(opened, 1.0), 1.0);
    if (all_listed_ && total > bytes && bytes > 0) {
        const auto seconds = static_cast<std::uint64_t>((total - bytes) / rate) + 1;
        text +=
            fmt::format(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    return text;
}

} // namespace sum
