#include "files/os/posix.hpp"

#include <ctime>

#include <sys/uio.h>
#include <unistd.h>

namespace hashlanes::files::os {
namespace {

// Past the year 2262 it wraps, and equal times still compare equal.
file_time time_of(timespec time) {
    return file_time{std::chrono::nanoseconds{
        static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                  static_cast<std::uint64_t>(time.tv_nsec))}};
}

file_info info_of(const struct stat& status) {
#ifdef __APPLE__
    const timespec modified = status.st_mtimespec;
    const timespec touched = status.st_ctimespec;
#else
    const timespec modified = status.st_mtim;
    const timespec touched = status.st_ctim;
#endif
    return {kind_of(status.st_mode),
            static_cast<std::uint64_t>(status.st_size),
            time_of(modified),
            time_of(touched),
            {static_cast<std::uint64_t>(status.st_dev), status.st_ino}};
}

int open_with(const std::string& path, int flags, file& opened, const folder& nearby = {}) {
    opened = file{};
    return at_path(path, nearby, [&](int directory, const char* name) {
        const int descriptor = openat(directory, name, O_RDONLY | O_CLOEXEC | O_NOCTTY | flags);
        if (descriptor >= 0) {
            opened = file{descriptor};
        }
        return descriptor;
    });
}

} // namespace

file::~file() {
    if (owned_) {
        close(descriptor_);
    }
}

int file::open(const std::string& path) { return open_with(path, 0, *this); }

int file::open_regular(const std::string& path, links rule, const folder& nearby) {
    const int flags = rule == links::refuse ? O_NOFOLLOW : 0;
    const int error = open_with(path, flags | O_NONBLOCK, *this, nearby);
    // A file server holds a lease on it, which only a regular file can have. Wait for that.
    return error == EWOULDBLOCK ? open_with(path, flags, *this) : error;
}

int file::inspect(file_info& info) const {
    struct stat status{};
    const int error = error_of(fstat(descriptor_, &status));
    info = info_of(status);
    return error;
}

bool file::is_terminal() const { return isatty(descriptor_) != 0; }

read_result file::read(std::span<std::byte> to) const {
    return transfer(descriptor_, POLLIN, [&] { return ::read(descriptor_, to.data(), to.size()); });
}

read_result file::read_at(std::uint64_t offset, std::span<std::byte> to) const {
    return transfer(descriptor_, POLLIN, [&] {
        return pread(descriptor_, to.data(), to.size(), static_cast<off_t>(offset));
    });
}

#ifdef RWF_NOWAIT
std::size_t file::read_cached_at(std::uint64_t offset, std::span<std::byte> to) const {
    const iovec whole{to.data(), to.size()};
    const ssize_t size = preadv2(descriptor_, &whole, 1, static_cast<off_t>(offset), RWF_NOWAIT);
    return size < 0 ? 0 : static_cast<std::size_t>(size);
}
#else
std::size_t file::read_cached_at(std::uint64_t, std::span<std::byte>) const { return 0; }
#endif

void file::read_ahead(std::uint64_t offset, std::uint64_t size) const {
#ifdef __APPLE__
    radvisory advice{static_cast<off_t>(offset), static_cast<int>(size)};
    fcntl(descriptor_, F_RDADVISE, &advice);
#else
    // Linux cuts each request to the device's read-ahead size, which may be as small as this.
    constexpr std::uint64_t step = 128 << 10;
    for (std::uint64_t at = 0; at < size; at += step) {
        posix_fadvise(descriptor_, static_cast<off_t>(offset + at),
                      static_cast<off_t>(std::min(step, size - at)), POSIX_FADV_WILLNEED);
    }
#endif
}

void file::enlarge_pipe() const {
#ifdef F_SETPIPE_SZ
    fcntl(descriptor_, F_SETPIPE_SZ, 1 << 20);
#endif
}

// Reads take no lock on ext4, but a search for data does. From here it fails, and moves nothing.
void file::await_writers() const {
#ifdef SEEK_DATA
    lseek(descriptor_, INT64_MAX, SEEK_DATA);
#endif
}

std::uint64_t file::position() const {
    return static_cast<std::uint64_t>(std::max<off_t>(lseek(descriptor_, 0, SEEK_CUR), 0));
}

void file::seek(std::uint64_t offset) const {
    lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET);
}

folder::folder(std::string_view path) : path_{path} {
    static_cast<void>(open_with(path_, O_DIRECTORY, opened_));
}

int inspect(const std::string& path, file_info& info, links rule, const folder& nearby) {
    struct stat status{};
    const int error = at_path(path, nearby, [&](int directory, const char* name) {
        return fstatat(directory, name, &status, rule == links::refuse ? AT_SYMLINK_NOFOLLOW : 0);
    });
    info = info_of(status);
    return error;
}

file_time file_clock() {
#ifdef CLOCK_REALTIME_COARSE
    timespec now{};
    static_cast<void>(clock_gettime(CLOCK_REALTIME_COARSE, &now));
    return time_of(now);
#else
    return std::chrono::system_clock::now();
#endif
}

} // namespace hashlanes::files::os
