#include "files/reader.hpp"

#include <algorithm>
#include <cerrno>
#include <thread>

namespace hashlanes::files {

using namespace std::chrono_literals;

change compare(const os::file_info& before, const os::file_info& after, std::uint64_t bytes_read) {
    if (after.size != before.size) {
        return after.size > before.size && bytes_read >= before.size ? change::perhaps
                                                                     : change::damaged;
    }
    if (after.size == 0) { // The times of a file in /proc say nothing of its content.
        return change::none;
    }
    if (after.modified != before.modified) {
        return change::damaged;
    }
    return after.touched != before.touched ? change::perhaps : change::none;
}

bool has_long_been_still(const os::file_info& file, file_time now) {
    // This allows for the coarsest file times, and for a server whose clock is a little behind.
    return std::max(file.touched, file.modified) < now - 5s;
}

// A write sets the times first and copies its bytes afterwards. And times move in ticks, so it
// leaves no trace if it falls into the tick of the last one.
void let_writes_end(const os::file& opened, const os::file_info& baseline) {
    file_time now = os::file_clock();
    if (baseline.size == 0 || has_long_been_still(baseline, now)) {
        return;
    }
    // A time further ahead than the longest tick is from another clock, which we cannot wait for.
    for (; baseline.touched >= now && baseline.touched < now + 20ms; now = os::file_clock()) {
        std::this_thread::sleep_for(250us);
    }
    opened.await_writers();
}

reader::reader(os::file opened, const os::file_info& baseline, bool is_borrowed)
    : file_{std::move(opened)}, baseline_{baseline}, is_borrowed_{is_borrowed},
      seekable_{is_regular()}, is_terminal_{!is_regular() && file_.is_terminal()} {
    start_ = is_borrowed && is_regular() ? file_.position() : 0;
}

os::read_result reader::read_at(std::uint64_t offset, std::span<std::byte> to) {
    if (seekable_) {
        const os::read_result got = file_.read_at(start_ + offset, to);
        if (got.error != ESPIPE || offset != 0 || size() > to.size()) {
            return got;
        }
        seekable_ = false; // Some files of the kernel only call themselves regular.
    }
    return file_.read(to);
}

std::size_t reader::read_cached(std::uint64_t offset, std::uint64_t end, std::span<std::byte> to,
                                std::uint64_t& prepared) const {
    // Long enough that a disk spends its time reading, not seeking between lanes.
    constexpr std::uint64_t run_size = 8 << 20;

    end = std::min(end, size());
    if (offset < prepared || offset >= end || !seekable_) {
        return 0;
    }
    const std::size_t cached = file_.read_cached_at(start_ + offset, to);
    if (cached != to.size() && !ends_at(offset + cached)) { // Advice would slow a warm run.
        prepared = std::min(offset + run_size, end);
        file_.read_ahead(start_ + offset, prepared - offset);
    }
    return cached;
}

change reader::changes(std::uint64_t bytes_read) const {
    if (!seekable_) {
        return change::none;
    }
    os::file_info now;
    return file_.inspect(now) == 0 ? compare(baseline_, now, start_ + bytes_read) : change::damaged;
}

void reader::leave_at(std::uint64_t offset) const {
    if (is_borrowed_ && seekable_) {
        file_.seek(start_ + offset);
    }
}

} // namespace hashlanes::files
