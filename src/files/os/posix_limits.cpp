#include "files/os/cpu_quota.hpp"
#include "files/os/os.hpp"

#include <algorithm>
#include <climits>
#include <thread>
#include <vector>

#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

namespace hashlanes::files::os {
namespace {

std::uint64_t limit_of(decltype(RLIMIT_AS) resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

} // namespace

std::uint64_t times_blocked() {
#ifdef RUSAGE_THREAD
    rusage used{};
    getrusage(RUSAGE_THREAD, &used);
    return static_cast<std::uint64_t>(used.ru_nvcsw);
#else
    thread_local std::uint64_t calls = 0;
    return ++calls;
#endif
}

unsigned usable_cpus() {
#ifdef __linux__
    cpu_set_t allowed;
    const unsigned cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                              ? static_cast<unsigned>(CPU_COUNT(&allowed))
                              : std::thread::hardware_concurrency();
    return std::clamp(cpus, 1U, cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
#else
    return std::max(std::thread::hardware_concurrency(), 1U);
#endif
}

void send_to_another_cpu([[maybe_unused]] std::thread& started) {
#if defined(__linux__) && !defined(__ANDROID__)
    cpu_set_t allowed;
    const int ours = sched_getcpu();
    if (ours < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return;
    }
    cpu_set_t others = allowed;
    CPU_CLR(static_cast<std::size_t>(ours), &others);
    if (pthread_setaffinity_np(started.native_handle(), sizeof others, &others) == 0) {
        pthread_setaffinity_np(started.native_handle(), sizeof allowed, &allowed);
    }
#endif
}

unsigned affordable_threads() {
    // Each thread reserves a stack and, with glibc, up to 128 MiB for its heap.
    const std::uint64_t by_address_space = limit_of(RLIMIT_AS) / (256 << 20);
    const std::uint64_t by_data = limit_of(RLIMIT_DATA) / (32 << 20);
    return static_cast<unsigned>(
        std::clamp<std::uint64_t>(std::min(by_address_space, by_data), 1, UINT_MAX));
}

std::size_t spare_descriptors() {
    // Those that a parent leaves open are the lowest.
    const auto limit = static_cast<int>(std::min<std::uint64_t>(limit_of(RLIMIT_NOFILE), 1 << 16));
    std::vector<pollfd> lowest;
    for (int descriptor = 0; descriptor < std::min(limit, 1024); ++descriptor) {
        lowest.push_back({descriptor, 0, 0});
    }
    poll(lowest.data(), static_cast<nfds_t>(lowest.size()), 0);
    const auto in_use =
        std::ranges::count_if(lowest, [](pollfd each) { return (each.revents & POLLNVAL) == 0; });
    return static_cast<std::size_t>(limit - in_use);
}

} // namespace hashlanes::files::os
