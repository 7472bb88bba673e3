// Preloaded into a tool, this makes its reads go wrong at a known point. FAULT chooses how; the
// faults that need a file strike the one named "victim".

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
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
    const bool rewrites =
        fault_is("rewrite") || fault_is("rewrite-longer") || fault_is("rewrite-backdated");
    const bool appends = fault_is("append") || fault_is("rewrite-longer");
    const std::array<timespec, 2> epoch{};
    usleep(20'000); // File times move in ticks.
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
    if (victim_was_begun && is_victim(descriptor) && !struck.exchange(true)) {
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
    const ssize_t got = original<decltype(pread64)>("pread64")(descriptor, to, size, offset);
    if (offset == 0 && got > 0 && is_victim(descriptor)) {
        victim_was_begun = true;
    }
    return got;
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
