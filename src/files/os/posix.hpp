#pragma once

// What the code for POSIX systems shares.

#include "files/os/os.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

namespace hashlanes::files::os {

inline int error_of(long result) { return result < 0 ? errno : 0; }

inline kind kind_of(mode_t mode) {
    if (S_ISREG(mode)) {
        return kind::regular;
    }
    if (S_ISDIR(mode)) {
        return kind::directory;
    }
    return S_ISLNK(mode) ? kind::link : kind::other;
}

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
int at_path(const std::string& path, const folder& nearby, Call call) {
    if (path.find('\0') != std::string::npos) { // The system would take it for a shorter path.
        return EINVAL;
    }
    const bool is_near = nearby.descriptor() >= 0 && path.starts_with(nearby.path()) &&
                         path[nearby.path().size()] != '/';
    int directory = is_near ? nearby.descriptor() : AT_FDCWD;
    file owner;
    std::size_t start = is_near ? nearby.path().size() : 0;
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
    const char* const rest = start != 0 && start == path.size() ? "." : path.c_str() + start;
    int error = EINTR;
    while (error == EINTR) {
        error = error_of(call(directory, rest));
    }
    return error;
}

} // namespace hashlanes::files::os
