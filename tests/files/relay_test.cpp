#include "support/catch.hpp"

#include "files/relay.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <vector>

TEST_CASE("a relay goes on without a reader that is held up, and ignores its late answer") {
    using hashlanes::files::relay_chunk;
    constexpr std::size_t chunks = 64;
    std::mutex mutex;
    std::condition_variable advanced;
    std::array<int, 2 * chunks> reads{};
    std::vector<std::size_t> consumed;
    bool gave_up = false;

    const auto read = [&](std::uint64_t offset, std::span<std::byte> to) -> std::size_t {
        const std::size_t chunk = offset / relay_chunk & SIZE_MAX;
        std::unique_lock lock{mutex};
        if (reads.at(chunk)++ == 0 && chunk % 20 == 3 && chunk < chunks) {
            const auto is_passed = [&] { return consumed.size() > chunk || gave_up; };
            gave_up = !advanced.wait_for(lock, std::chrono::seconds{20}, is_passed) || gave_up;
            return 0; // If this counted, it would end the input.
        }
        to[0] = static_cast<std::byte>(chunk);
        return chunk < chunks ? to.size() : 0;
    };
    const auto consume = [&](std::size_t, std::uint64_t, std::span<const std::byte> chunk) {
        const std::scoped_lock lock{mutex};
        consumed.push_back(std::to_integer<std::size_t>(chunk[0]));
        advanced.notify_all();
    };
    const auto ran = hashlanes::files::relay({read, true, consume, 1, [] { return false; }}, 1);

    std::vector<std::size_t> in_order(chunks);
    std::iota(in_order.begin(), in_order.end(), 0);
    CHECK(!gave_up);
    CHECK(consumed == in_order);
    CHECK((ran.ended && ran.size == chunks * relay_chunk));
    CHECK(std::ranges::max(reads) == 2);
}
