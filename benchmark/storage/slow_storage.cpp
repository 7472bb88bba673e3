// Preloaded into a program, this makes local files answer like those on a network: opening one,
// looking at one by name, and the first read after an open each take a round trip of 2 ms.
//
// It declares the C library's functions by their symbols alone. None of them takes more than five
// arguments, and those are integers or pointers.

#include <array>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <ctime>

#include <dlfcn.h>

namespace {

enum class call : unsigned char { opens, opens_and_reads, looks, reads, reads_if_cached };

std::array<std::atomic<bool>, 4096> is_unread;

std::atomic<bool>& flag_of(long descriptor) {
    return is_unread[static_cast<std::size_t>(descriptor) % is_unread.size()];
}

void round_trips(long count) {
    const timespec time{0, count * 2'000'000};
    nanosleep(&time, nullptr);
}

template <class Forward>
long delayed(call kind, long first_argument, Forward forward) {
    if (kind == call::reads_if_cached && flag_of(first_argument)) {
        errno = EAGAIN;
        return -1;
    }
    if (kind != call::reads_if_cached &&
        (kind != call::reads || flag_of(first_argument).exchange(false))) {
        round_trips(kind == call::opens_and_reads ? 2 : 1);
    }
    const long result = forward();
    if (kind == call::opens && static_cast<int>(result) >= 0) {
        flag_of(result) = true;
    }
    return result;
}

} // namespace

#define DELAY(name, kind)                                                                          \
    long delayed_##name(long a, long b, long c, long d, long e) __asm__(#name);                    \
    long delayed_##name(long a, long b, long c, long d, long e) {                                  \
        const auto original =                                                                      \
            reinterpret_cast<decltype(&delayed_##name)>(dlsym(RTLD_NEXT, #name));                  \
        return delayed(call::kind, a, [&] { return original(a, b, c, d, e); });                    \
    }

DELAY(open, opens)
DELAY(open64, opens)
DELAY(openat, opens)
DELAY(openat64, opens)
DELAY(fopen, opens_and_reads) // Its reads do not come through here.
DELAY(fopen64, opens_and_reads)
DELAY(opendir, looks)
DELAY(stat, looks)
DELAY(stat64, looks)
DELAY(fstatat, looks)
DELAY(fstatat64, looks)
DELAY(read, reads)
DELAY(pread, reads)
DELAY(pread64, reads)
DELAY(preadv2, reads_if_cached)
DELAY(preadv64v2, reads_if_cached)
