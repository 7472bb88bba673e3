// Threads make the process's first calls at the same moment. It means most under ThreadSanitizer.

#include <hashlanes/hashlanes.hpp>

#include <array>
#include <atomic>
#include <string_view>
#include <thread>

int main() {
    namespace hl = hashlanes;
    using namespace std::literals;

    std::array<std::thread, 8> threads;
    std::atomic<std::size_t> waiting{threads.size()};
    std::atomic<std::size_t> right{0};
    for (std::thread& each : threads) {
        each = std::thread{[&] {
            // Relaxed, so that the start orders nothing between the threads.
            waiting.fetch_sub(1, std::memory_order_relaxed);
            while (waiting.load(std::memory_order_relaxed) != 0) {
                std::this_thread::yield();
            }
            const hl::lemac mac{hl::lemac::key::zero()};
            std::array<hl::digest<hl::md5>, 3> digests;
            hl::hash_many(hl::md5{}, std::array{""sv, "a"sv, "abc"sv}, digests);
            // Unlike hashing, which soon finds its kernel cached, this always reads the CPU's
            // features.
            const bool has_portable = hl::backends(mac).front() == hl::backend::portable;
            if (has_portable &&
                hl::hash(mac, ""sv, hl::lemac::nonce::zero()).hex() ==
                    "52282e853c9cfeb5537d33fb916a341f" &&
                digests[2].hex() == "900150983cd24fb0d6963f7d28e17f72") {
                right.fetch_add(1, std::memory_order_relaxed);
            }
        }};
    }
    for (std::thread& each : threads) {
        each.join();
    }
    return right == threads.size() ? 0 : 1;
}
