#include "sum/engine/relay.hpp"

#include "sum/engine/buffer.hpp"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>

namespace sum {
namespace {

constexpr std::size_t slot_size = 256 << 10;
constexpr std::size_t chunks_per_thread = 4;

class relay_race {
public:
    explicit relay_race(const relay_job& job) : job_{job} {}

    [[nodiscard]] int error() const { return error_; }

    void run(std::size_t thread) {
        const auto own = std::span{slots_}.subspan(thread * chunks_per_thread, chunks_per_thread);
        std::unique_lock lock{mutex_};
        while (!finished_) {
            const auto due = std::ranges::find_if(slots_, [&](const slot& each) {
                return each.filled && each.chunk == next_to_consume_;
            });
            const auto free =
                std::ranges::find_if(own, [](const slot& each) { return !each.chunk; });
            const bool can_read =
                free != own.end() && !saw_end_ && (job_.reads_in_parallel || readers_ == 0);
            // A chunk is better left to a partner who is about to be free, and has it in cache.
            const bool partner_is_coming =
                readers_ > 0 && due != slots_.end() && owner_of(*due) != thread;
            if (due != slots_.end() && !consuming_ && !(can_read && partner_is_coming)) {
                consume(*due, lock);
            } else if (can_read) {
                read(*free, lock);
            } else {
                changed_.wait(lock);
            }
        }
    }

private:
    struct slot {
        std::optional<std::uint64_t> chunk;
        bool filled = false;
        os::read_result got;
    };

    [[nodiscard]] std::size_t index_of(const slot& which) const {
        return static_cast<std::size_t>(&which - slots_.data());
    }

    [[nodiscard]] std::size_t owner_of(const slot& which) const {
        return index_of(which) / chunks_per_thread;
    }

    [[nodiscard]] std::span<std::byte> memory_of(const slot& which) const {
        return memory_.bytes().subspan(index_of(which) * slot_size, slot_size);
    }

    void read(slot& into, std::unique_lock<std::mutex>& lock) {
        const std::uint64_t chunk = next_to_read_++;
        into.chunk = chunk;
        ++readers_;
        lock.unlock();
        const os::read_result got = job_.read(chunk * slot_size, memory_of(into));
        lock.lock();
        --readers_;
        into.got = got;
        into.filled = true;
        saw_end_ = saw_end_ || got.size < slot_size;
        changed_.notify_one();
    }

    void consume(slot& from, std::unique_lock<std::mutex>& lock) {
        const os::read_result got = from.got;
        consuming_ = true;
        lock.unlock();
        const bool go_on = job_.consume(memory_of(from).first(got.size));
        lock.lock();
        consuming_ = false;
        from = {};
        ++next_to_consume_;
        error_ = got.error;
        finished_ = !go_on || got.size < slot_size;
        changed_.notify_one();
    }

    const relay_job& job_;
    std::array<slot, 2 * chunks_per_thread> slots_;
    buffer memory_{slots_.size() * slot_size};
    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t next_to_read_ = 0;
    std::uint64_t next_to_consume_ = 0;
    int readers_ = 0;
    int error_ = 0;
    bool consuming_ = false;
    bool saw_end_ = false;
    bool finished_ = false;
};

} // namespace

int relay(const relay_job& job) {
    relay_race race{job};
    std::thread partner;
    try {
        partner = std::thread{[&] { race.run(1); }};
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): one thread can do it all.
    }
    race.run(0);
    if (partner.joinable()) {
        partner.join();
    }
    return race.error();
}

} // namespace sum
