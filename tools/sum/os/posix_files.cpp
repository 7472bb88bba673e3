#include "sum/os/os.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

namespace sum::os {
namespace {

int error_of(long result) { return result < 0 ? errno : 0; }

// Repeats a call that was interrupted, or that found an inherited descriptor non-blocking.
template <class Call>
read_result transfer(int descriptor, short event, Call call) {
    for (;;) {
        if (const ssize_t size = call(); size >= 0) {
            return {static_cast<std::size_t>(size), 0};
        }
        if (errno == EAGAIN) {
            pollfd wanted{descriptor, event, 0};
            poll(&wanted, 1, -1);
        } else if (errno != EINTR) {
            return {0, errno};
        }
    }
}

// Gives `call(directory, name)` a path of any length, by descending to where the rest fits.
template <class Call>
int at_path(const std::string& path, Call call) {
    int directory = AT_FDCWD;
    file owner;
    std::size_t start = 0;
    while (path.size() - start >= PATH_MAX) {
        const std::size_t slash = path.rfind('/', start + PATH_MAX - 1);
        if (slash == std::string::npos || slash <= start) {
            return ENAMETOOLONG;
        }
        directory = openat(directory, path.substr(start, slash - start).c_str(),
                           O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (directory < 0) {
            return errno;
        }
        owner = file{directory};
        start = std::min(path.find_first_not_of('/', slash), path.size());
    }
    int error = EINTR;
    while (error == EINTR) {
        error = error_of(call(directory, path.c_str() + start));
    }
    return error;
}

kind kind_of(const struct stat& status) {
    if (S_ISREG(status.st_mode)) {
        return kind::regular;
    }
    return S_ISDIR(status.st_mode) ? kind::directory : kind::other;
}

std::uint64_t nanoseconds(timespec time) {
    return static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
           static_cast<std::uint64_t>(time.tv_nsec);
}

file_info info_of(const struct stat& status) {
#ifdef __APPLE__
    const timespec modified = status.st_mtimespec;
    const timespec touched = status.st_ctimespec;
#else
    const timespec modified = status.st_mtim;
    const timespec touched = status.st_ctim;
#endif
    return {kind_of(status),
            static_cast<std::uint64_t>(status.st_size),
            nanoseconds(modified),
            nanoseconds(touched),
            {static_cast<std::uint64_t>(status.st_dev), status.st_ino}};
}

} // namespace

file::~file() {
    if (descriptor_ > STDERR_FILENO) {
        close(descriptor_);
    }
}

int file::open(const std::string& path) {
    *this = file{};
    return at_path(path, [this](int directory, const char* name) {
        return descriptor_ = openat(directory, name, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    });
}

int file::create(const std::string& path, const std::string& model) {
    struct stat old{};
    const bool has_model = stat(model.c_str(), &old) == 0;
    const int created =
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666);
    if (created < 0) {
        return errno;
    }
    *this = file{created};
    if (has_model) { // Only root may give a file away, and not every file system has modes.
        [[maybe_unused]] const int refused = fchown(descriptor_, old.st_uid, old.st_gid);
        fchmod(descriptor_, old.st_mode & 0777);
    }
    return 0;
}

int file::inspect(file_info& info) const {
    struct stat status{};
    const int error = error_of(fstat(descriptor_, &status));
    info = info_of(status);
    return error;
}

bool file::is_terminal() const { return isatty(descriptor_) != 0; }

std::size_t file::terminal_width() const {
    winsize size{};
    return ioctl(descriptor_, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 80;
}

read_result file::read(std::span<std::byte> to) const {
    return transfer(descriptor_, POLLIN, [&] { return ::read(descriptor_, to.data(), to.size()); });
}

read_result file::read_at(std::uint64_t offset, std::span<std::byte> to) const {
    return transfer(descriptor_, POLLIN, [&] {
        return pread(descriptor_, to.data(), to.size(), static_cast<off_t>(offset));
    });
}

#ifdef RWF_NOWAIT
read_result file::read_cached_at(std::uint64_t offset, std::span<std::byte> to) const {
    const iovec whole{to.data(), to.size()};
    const ssize_t size = preadv2(descriptor_, &whole, 1, static_cast<off_t>(offset), RWF_NOWAIT);
    return size < 0 ? read_result{0, errno} : read_result{static_cast<std::size_t>(size), 0};
}
#else
read_result file::read_cached_at(std::uint64_t, std::span<std::byte>) const { return {0, ENOTSUP}; }
#endif

void file::read_ahead(std::uint64_t offset, std::uint64_t size) const {
#ifdef __APPLE__
    radvisory advice{static_cast<off_t>(offset), static_cast<int>(size)};
    fcntl(descriptor_, F_RDADVISE, &advice);
#else
    // Linux cuts each request to the device's read-ahead size, which may be as small as this.
    constexpr std::uint64_t step = 128 << 10;
    for (std::uint64_t at = 0; at < size; at += step) {
        posix_fadvise(descriptor_, static_cast<off_t>(offset + at), step, POSIX_FADV_WILLNEED);
    }
#endif
}

bool file::read_would_wait() const {
    pollfd wanted{descriptor_, POLLIN, 0};
    return poll(&wanted, 1, 0) <= 0;
}

void file::enlarge_pipe() const {
#ifdef F_SETPIPE_SZ
    fcntl(descriptor_, F_SETPIPE_SZ, 1 << 20);
#endif
}

std::uint64_t file::position() const {
    return static_cast<std::uint64_t>(std::max<off_t>(lseek(descriptor_, 0, SEEK_CUR), 0));
}

void file::seek(std::uint64_t offset) const {
    lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET);
}

int file::write_all(std::string_view text) const {
    while (!text.empty()) {
        const read_result written = transfer(
            descriptor_, POLLOUT, [&] { return write(descriptor_, text.data(), text.size()); });
        if (written.error != 0) {
            return written.error;
        }
        text.remove_prefix(written.size);
    }
    return 0;
}

int file::sync() const { return error_of(fsync(descriptor_)); }

int inspect(const std::string& path, file_info& info) {
    struct stat status{};
    const int error = at_path(path, [&](int directory, const char* name) {
        return fstatat(directory, name, &status, 0);
    });
    info = info_of(status);
    return error;
}

int list_directory(const std::string& path, std::vector<directory_entry>& entries) {
    int descriptor = -1;
    const int error = at_path(path, [&](int directory, const char* name) {
        return descriptor = openat(directory, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    });
    if (error != 0) {
        return error;
    }
    const std::unique_ptr<DIR, int (*)(DIR*)> listing{fdopendir(descriptor), closedir};
    if (!listing) {
        const file unused{descriptor};
        return ENOMEM;
    }
    for (;;) {
        errno = 0;
        const dirent* const entry = readdir(listing.get()); // NOLINT(*-mt-unsafe): our own stream.
        if (entry == nullptr) {
            return errno;
        }
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") {
            continue;
        }
        struct stat status{};
        status.st_mode = static_cast<mode_t>(DTTOIF(entry->d_type));
        if (entry->d_type == DT_UNKNOWN &&
            fstatat(descriptor, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            status.st_mode = S_IFREG; // Opening it will report the error under its own name.
        }
        entries.push_back({std::string{name}, kind_of(status)});
    }
}

int replace(const std::string& from, const std::string& to) {
    return error_of(std::rename(from.c_str(), to.c_str()));
}

bool is_absolute(std::string_view path) { return path.starts_with('/'); }

std::string_view path_separators() { return "/"; }

std::string without_links(const std::string& path) {
    const std::unique_ptr<char, void (*)(void*)> resolved{realpath(path.c_str(), nullptr),
                                                          std::free};
    if (resolved) {
        return resolved.get();
    }
    struct stat link{};
    return lstat(path.c_str(), &link) == 0 ? "" : path;
}

void remove(const std::string& path) { unlink(path.c_str()); }

} // namespace sum::os
