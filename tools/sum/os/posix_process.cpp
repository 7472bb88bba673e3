#include "sum/os/cpu_quota.hpp"
#include "sum/os/os.hpp"

#include <algorithm>
#include <atomic>
#include <climits>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/resource.h>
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

std::uint64_t limit_of(decltype(RLIMIT_AS) resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

bool is_closed(int descriptor) { return fcntl(descriptor, F_GETFD) < 0; }

} // namespace

void remove_if_killed(const char* path) {
    doomed_path = path;
    for (const int number :
         {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ}) {
        if (std::signal(number, remove_and_die) == SIG_IGN) { // As under nohup.
            static_cast<void>(std::signal(number, SIG_IGN));
        }
    }
}

std::vector<std::string_view> start_process(int argc, char** argv) {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (is_closed(descriptor)) { // Using its stand-in must still fail, as /dev/stdin too.
#ifdef O_PATH
            open("/", O_PATH);
#else
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
#endif
        }
    }
    return {argv, argv + argc};
}

std::size_t atomic_write_size() { return PIPE_BUF; }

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

} // namespace sum::os
