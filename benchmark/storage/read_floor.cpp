// Does what any checksum tool must do to its operands, on every core, and hashes nothing.

#include <algorithm>
#include <atomic>
#include <span>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace {

bool read_through(const char* path, std::span<char> buffer) {
    struct stat status{};
    const int file = stat(path, &status) == 0 ? open(path, O_RDONLY) : -1;
    ssize_t got = 1;
    for (off_t left = status.st_size; left > 0 && got > 0; left -= got) {
        got = read(file, buffer.data(), buffer.size());
    }
    return got > 0 && fstat(file, &status) == 0 && close(file) == 0;
}

} // namespace

int main(int argc, char** argv) {
    const int run = std::max(argc / 256, 1); // Neighbours share a directory, and so its locks.
    std::atomic<int> next{1};
    std::atomic<bool> failed{false};
    std::vector<std::thread> threads(std::max(std::thread::hardware_concurrency(), 1U));
    for (std::thread& each : threads) {
        each = std::thread{[&] {
            std::vector<char> buffer(256 << 10);
            for (int first = 0; (first = next.fetch_add(run)) < argc;) {
                for (int i = first; i < std::min(first + run, argc); ++i) {
                    if (!read_through(argv[i], buffer)) {
                        failed = true;
                    }
                }
            }
        }};
    }
    for (std::thread& each : threads) {
        each.join();
    }
    return failed ? 1 : 0;
}
