#include "sum/report/progress.hpp"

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

double real(std::uint64_t count) { return static_cast<double>(count); }

} // namespace

std::string progress_line(std::uint64_t files_done, const hashlanes::file_progress& so_far,
                          const job_size& total, std::chrono::duration<double> elapsed) {
    const double read = real(so_far.bytes_read);
    const bool all_found = total.files && so_far.files_found >= total.files;
    const std::uint64_t bytes = all_found ? so_far.bytes_found : total.bytes.value_or(0);
    const bool knows_bytes = bytes >= so_far.bytes_read && bytes != 0;

    std::string text = std::to_string(files_done);
    text += total.files >= files_done ? fmt::format("/{}", total.files.value_or(0)) : "";
    text += fmt::format(" files, {}{}, {}/s", in_units(read),
                        knows_bytes ? " of " + in_units(real(bytes)) : "",
                        in_units(read / elapsed.count()));

    // Without sizes, files that have not been found yet are taken to be like those that have.
    double share = knows_bytes ? read / real(bytes) : 0;
    if (!knows_bytes && total.files > 0U && so_far.bytes_found != 0) {
        share = std::min(read / real(so_far.bytes_found), 1.0) * real(so_far.files_found) /
                real(total.files.value_or(1));
    }
    if (share > 1e-9 && share < 1) {
        const auto seconds = static_cast<std::uint64_t>(elapsed.count() * (1 / share - 1)) + 1;
        text +=
            fmt::format(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    return text;
}

} // namespace sum
