// Preloaded into a tool, this makes its reads go wrong at a known point. FAULT chooses how; the
// faults that need a file strike the one named "victim".

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string>
#include <string_view>

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

namespace {

std::atomic<bool> victim_was_begun{false};

bool fault_is(std::string_view name) {
    const char* const chosen = std::getenv("FAULT"); // NOLINT(*-mt-unsafe)
    return chosen != nullptr && name == chosen;
}

bool is_victim(int descriptor) {
    struct stat opened{};
    struct stat victim{};
    return fstat(descriptor, &opened) == 0 && stat("victim", &victim) == 0 &&
           opened.st_ino == victim.st_ino;
}

void meddle() {
    const bool rewrites = fault_is("rewrite") || fault_is("rewrite-at-once") ||
                          fault_is("rewrite-longer") || fault_is("rewrite-backdated");
    const bool appends =
        fault_is("append") || fault_is("rewrite-longer") || fault_is("append-then-error");
    const std::array<timespec, 2> epoch{};
    const int victim = open("victim", O_WRONLY);
    if ((fault_is("truncate") && ftruncate(victim, 1000) != 0) ||
        (rewrites && write(victim, "new", 3) != 3) ||
        (appends && (lseek(victim, 0, SEEK_END) < 0 || write(victim, "more", 4) != 4)) ||
        (fault_is("rewrite-backdated") && futimens(victim, epoch.data()) != 0)) {
        std::abort();
    }
    close(victim);
}

// False if the read is to fail.
bool before_read(int descriptor, std::size_t& size) {
    static std::atomic<unsigned> reads{0};
    static std::atomic<bool> struck{false};
    if (fault_is("short-reads")) {
        const unsigned count = reads++;
        size = std::min<std::size_t>(size, 1 + count * 7919 % 5000);
        errno = EINTR;
        return count % 3 != 0;
    }
    if (fault_is("crash")) {
        static_cast<void>(std::raise(SIGSEGV));
    }
    while (fault_is("stall") && is_victim(descriptor) && access("go", F_OK) != 0) {
        usleep(1000);
    }
    if (victim_was_begun && !fault_is("rewrite-at-once") && is_victim(descriptor) &&
        !struck.exchange(true)) {
        meddle();
        errno = EIO;
        return !fault_is("read-error");
    }
    return true;
}

void log(const std::string& line) {
    const int file = open("log", O_WRONLY | O_CREAT | O_APPEND, 0600);
    syscall(SYS_write, file, line.data(), line.size());
    close(file);
}

template <class Function>
Function* original(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ssize_t read(int descriptor, void* to, std::size_t size) {
    return before_read(descriptor, size) ? syscall(SYS_read, descriptor, to, size) : -1;
}

ssize_t pread64(int descriptor, void* to, std::size_t size, off64_t offset) {
    if (!before_read(descriptor, size)) {
        return -1;
    }
    const bool starts_victim = offset == 0 && is_victim(descriptor);
    if (starts_victim && victim_was_begun && fault_is("append-then-error")) {
        errno = EIO;
        return -1;
    }
    const ssize_t got = original<decltype(pread64)>("pread64")(descriptor, to, size, offset);
    if (starts_victim && got > 0 && !victim_was_begun.exchange(true) &&
        fault_is("rewrite-at-once")) {
        meddle();
    }
    if (got > 0 && fault_is("count") && is_victim(descriptor)) {
        log(std::to_string(got) + "\n");
    }
    return got;
}

// A look by name may be answered from a cache, as on NFS.
int fstatat64(int directory, const char* name, struct stat64* status, int flags) noexcept {
    const int result = original<int(int, const char*, struct stat64*, int)>("fstatat64")(
        directory, name, status, flags);
    if (fault_is("stale-attributes")) {
        status->st_mtim.tv_sec -= 100;
        status->st_ctim.tv_sec -= 100;
        status->st_size += 10;
    }
    return result;
}

int close(int descriptor) {
    errno = EIO;
    return descriptor == STDOUT_FILENO && fault_is("close-error")
               ? -1
               : static_cast<int>(syscall(SYS_close, descriptor));
}

int fchown(int descriptor, uid_t owner, gid_t group) noexcept {
    if (fault_is("signal-at-creation")) {
        static_cast<void>(std::raise(SIGTERM));
    }
    return static_cast<int>(syscall(SYS_fchown, descriptor, owner, group));
}

int fsync(int descriptor) {
    struct stat synced{};
    if (fault_is("log") && fstat(descriptor, &synced) == 0) {
        log(S_ISDIR(synced.st_mode) ? "sync directory\n" : "sync file\n");
    }
    return static_cast<int>(syscall(SYS_fsync, descriptor));
}

// With no cache to be seen, every read comes through pread64.
ssize_t preadv64v2(int, const iovec*, int, off64_t, int) {
    errno = EAGAIN;
    return -1;
}

int posix_fadvise64(int, off64_t offset, off64_t size, int) noexcept {
    if (fault_is("log")) {
        log("advise " + std::to_string(offset) + " " + std::to_string(size) + "\n");
    }
    return 0;
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*),
                   void* argument) noexcept {
    if (fault_is("log")) {
        log("thread\n");
    }
    return fault_is("no-threads")
               ? EAGAIN
               : original<int(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*)>(
                     "pthread_create")(thread, attributes, body, argument);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
