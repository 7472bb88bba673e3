#include "files/relay.hpp"

#include "files/buffer.hpp"
#include "files/os/os.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <vector>

namespace hashlanes::files {
namespace {

// The last of them is kept free, for a chunk that a partner is late with.
constexpr std::size_t chunks_per_thread = 5;

class relay_race {
public:
    relay_race(const relay_job& job, std::size_t threads)
        : job_{job}, batons_(threads * chunks_per_thread), consumers_(job.consumers) {}

    void run(std::size_t thread) noexcept {
        guard lock{mutex_};
        try {
            while (!is_over()) {
                step(thread, lock);
            }
        } catch (...) { // The job's functions run without the lock.
            lock.lock();
            failure_ = std::current_exception();
        }
        changed_.notify_all();
    }

    [[nodiscard]] relay_result result() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return {end_.value_or(chunks_begun_ * relay_chunk), end_.has_value()};
    }

private:
    using guard = std::unique_lock<std::mutex>;

    struct baton {
        std::optional<std::uint64_t> chunk;
        std::optional<std::size_t> size; // Once it has been read.
        std::size_t consumed = 0;

        [[nodiscard]] bool is_taken() const { return chunk.has_value(); }
    };

    struct consumer {
        std::uint64_t next_chunk = 0;
        bool busy = false;
    };

    [[nodiscard]] bool wants(std::uint64_t chunk) const {
        return end_ ? chunk * relay_chunk < *end_ : !paused_ || chunk < chunks_begun_;
    }

    [[nodiscard]] bool is_over() const {
        return failure_ || std::ranges::none_of(consumers_, [&](const consumer& each) {
                   return wants(each.next_chunk);
               });
    }

    [[nodiscard]] baton* baton_with(std::uint64_t chunk) {
        const auto found = std::ranges::find_if(
            batons_, [&](const baton& each) { return each.size && each.chunk == chunk; });
        return found != batons_.end() ? &*found : nullptr;
    }

    [[nodiscard]] baton* chunk_for(const consumer& which) {
        return !which.busy && wants(which.next_chunk) ? baton_with(which.next_chunk) : nullptr;
    }

    // Whether the one consumer waits for a chunk that just one thread is reading. That thread may
    // have lost its CPU to another process, for far longer than a second read takes.
    [[nodiscard]] bool is_read_late() const {
        const consumer& only = consumers_.front();
        return job_.reads_in_parallel && consumers_.size() == 1 && !only.busy &&
               wants(only.next_chunk) &&
               std::ranges::count(batons_, only.next_chunk, &baton::chunk) == 1;
    }

    void step(std::size_t thread, guard& lock) {
        consumer* slowest = nullptr;
        for (consumer& each : consumers_) {
            if (chunk_for(each) != nullptr &&
                (slowest == nullptr || each.next_chunk < slowest->next_chunk)) {
                slowest = &each;
            }
        }
        baton* const due = slowest != nullptr ? chunk_for(*slowest) : nullptr;

        const auto own = std::span{batons_}.subspan(thread * chunks_per_thread, chunks_per_thread);
        const auto free = std::ranges::find_if_not(own, &baton::is_taken);
        const bool can_read = std::ranges::count_if(own, &baton::is_taken) + 1 < std::ssize(own) &&
                              !end_ && !paused_ && (job_.reads_in_parallel || readers_ == 0);
        // A chunk is better left to a partner who is about to be free, and has it in cache.
        const bool partner_is_coming = consumers_.size() == 1 && readers_ > 0 && due != nullptr &&
                                       index_of(*due) / chunks_per_thread != thread;
        if (due != nullptr && !(can_read && partner_is_coming)) {
            consume(*slowest, *due, lock);
        } else if (can_read && job_.should_pause()) {
            paused_ = true;
            changed_.notify_all();
        } else if (can_read) {
            read(chunks_begun_++, *free, lock);
        } else if (free != own.end() && is_read_late()) {
            read(consumers_.front().next_chunk, *free, lock);
        } else {
            changed_.wait(lock);
        }
    }

    [[nodiscard]] std::size_t index_of(const baton& which) const {
        return static_cast<std::size_t>(&which - batons_.data());
    }

    [[nodiscard]] std::span<std::byte> memory_of(const baton& which) const {
        return memory_.bytes().subspan(index_of(which) * relay_chunk, relay_chunk);
    }

    void read(std::uint64_t chunk, baton& into, guard& lock) {
        const std::uint64_t offset = into.chunk.emplace(chunk) * relay_chunk;
        ++readers_;
        lock.unlock();
        const std::size_t size = job_.read(offset, memory_of(into));
        lock.lock();
        --readers_;
        if (baton_with(chunk) != nullptr || chunk < consumers_.front().next_chunk) {
            into = {}; // It was read twice, and the other thread was first.
            return;
        }
        into.size = size;
        if (size < relay_chunk) {
            end_ = std::min(end_.value_or(UINT64_MAX), offset + size);
        }
        changed_.notify_all();
    }

    void consume(consumer& which, baton& from, guard& lock) {
        which.busy = true;
        lock.unlock();
        job_.consume(static_cast<std::size_t>(&which - consumers_.data()),
                     which.next_chunk * relay_chunk, memory_of(from).first(from.size.value_or(0)));
        lock.lock();
        which = {which.next_chunk + 1, false};
        if (++from.consumed == consumers_.size()) {
            from = {};
        }
        changed_.notify_all();
    }

    const relay_job& job_;
    std::vector<baton> batons_;
    std::vector<consumer> consumers_;
    buffer memory_{batons_.size() * relay_chunk};

    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t chunks_begun_ = 0;
    std::optional<std::uint64_t> end_;
    int readers_ = 0;
    bool paused_ = false;
    std::exception_ptr failure_;
};

} // namespace

relay_result relay(const relay_job& job, std::size_t partners) {
    relay_race race{job, partners + 1};
    std::vector<std::thread> threads;
    threads.reserve(partners);
    // While a partner is being moved, any thread that it started would inherit too few CPUs.
    std::mutex moving;
    try {
        while (threads.size() < partners) {
            const std::scoped_lock lock{moving};
            threads.emplace_back([&race, &moving, thread = threads.size() + 1] {
                {
                    const std::scoped_lock has_moved{moving};
                }
                race.run(thread);
            });
            os::send_to_another_cpu(threads.back());
        }
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): one thread can do it all.
    }
    race.run(0);
    for (std::thread& each : threads) {
        each.join();
    }
    return race.result();
}

} // namespace hashlanes::files
