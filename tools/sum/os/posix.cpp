#include "sum/os/system.hpp"

#include "files/os/posix.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include <dirent.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <unistd.h>

namespace sum::os {
namespace {

std::atomic<const char*> doomed_path{nullptr};

extern "C" void remove_and_die(int number) {
    if (const char* const path = doomed_path.load()) {
        unlink(path);
    }
    static_cast<void>(std::signal(number, SIG_DFL));
    static_cast<void>(std::raise(number));
}

bool ends_the_process(int number) {
    const auto harmless = {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH,
#ifdef SIGINFO
                           SIGINFO
#endif
    };
    return std::ranges::count(harmless, number) == 0;
}

} // namespace

std::vector<std::string_view> start_process(int argc, char** argv) {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(descriptor, F_GETFD) < 0) { // Using its stand-in must still fail.
#ifdef O_PATH
            open("/", O_PATH);
#else
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
#endif
        }
    }
    return {argv, argv + argc};
}

int close_standard_output() { return error_of(close(STDOUT_FILENO)); }

std::size_t terminal_width(const file& terminal) {
    winsize size{};
    const bool known = ioctl(terminal.descriptor(), TIOCGWINSZ, &size) == 0 && size.ws_col != 0;
    return known ? size.ws_col : 80;
}

bool read_would_wait(const file& source) {
    pollfd wanted{source.descriptor(), POLLIN, 0};
    return poll(&wanted, 1, 0) <= 0;
}

int write_all(const file& destination, std::string_view text) {
    const int descriptor = destination.descriptor();
    while (!text.empty()) {
        const read_result written = transfer(
            descriptor, POLLOUT, [&] { return write(descriptor, text.data(), text.size()); });
        if (written.error != 0) {
            return written.error;
        }
        text.remove_prefix(written.size);
    }
    return 0;
}

std::size_t atomic_write_size() { return PIPE_BUF; }

int list_directory(const std::string& path, const entry_taker& each) {
    int descriptor = -1;
    const int error = at_path(path, {}, [&](int directory, const char* name) {
        const int flags = path.ends_with('/') ? 0 : O_NOFOLLOW;
        return descriptor = openat(directory, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags);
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
        if (!each(name, kind_of(status.st_mode))) {
            return 0;
        }
    }
}

bool matches_glob(const std::string& glob, const std::string& path) {
    return fnmatch(glob.c_str(), path.c_str(), FNM_PATHNAME) == 0;
}

bool is_absolute(std::string_view path) { return path.starts_with('/'); }

std::string_view path_separators() { return "/"; }

std::string in_generic_form(std::string path) { return path; }

std::string without_links(const std::string& path) {
    const std::unique_ptr<char, void (*)(void*)> resolved{realpath(path.c_str(), nullptr),
                                                          std::free};
    if (resolved) {
        return resolved.get();
    }
    struct stat link{};
    return lstat(path.c_str(), &link) == 0 ? "" : path;
}

int check_writable(const std::string& path) {
    return error_of(faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS));
}

int create(const std::string& path, const std::string& model, file& created) {
    struct stat old{};
    const bool has_model = stat(model.c_str(), &old) == 0;
    const int descriptor =
        open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666);
    if (descriptor < 0) {
        return errno;
    }
    created = file{descriptor};
    if (has_model) { // Only root may give a file away, and not every file system has modes.
        [[maybe_unused]] const bool kept_group =
            fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
            fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
        fchmod(descriptor, old.st_mode & 0777);
    }
    return 0;
}

int sync(const file& written) { return error_of(fsync(written.descriptor())); }

// A directory may be writable and not readable, or on a file system without locks.
file lock_directory(const std::string& directory) {
    file locked;
    if (locked.open(directory) == 0) {
        while (error_of(flock(locked.descriptor(), LOCK_EX)) == EINTR) {
        }
    }
    return locked;
}

int replace(const std::string& from, const std::string& to, const file& locked) {
    const int error = error_of(std::rename(from.c_str(), to.c_str()));
    if (error != 0 || locked.descriptor() < 0) {
        return error;
    }
    const int unsynced = sync(locked);
    return unsynced == EINVAL ? 0 : unsynced; // Not every file system can sync a directory.
}

void remove(const std::string& path) { unlink(path.c_str()); }

void remove_if_killed(const char* path) {
    doomed_path = path;
    for (int number = 1; path != nullptr && number < NSIG; ++number) {
        struct sigaction old{}; // One that is ignored, as under nohup, stays so.
        if (ends_the_process(number) && sigaction(number, nullptr, &old) == 0 &&
            old.sa_handler == SIG_DFL) {
            static_cast<void>(std::signal(number, remove_and_die));
        }
    }
}

int fill_with_random(std::span<std::byte> bytes) {
    return error_of(getentropy(bytes.data(), bytes.size()));
}

} // namespace sum::os
