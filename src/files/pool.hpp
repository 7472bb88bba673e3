#pragma once

#include "files/budget.hpp"
#include "files/long_file.hpp"
#include "files/throttle.hpp"
#include "files/window.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace hashlanes::files {

// A worker does everything. A scout hashes small files, and only opens long ones.
enum class role : std::uint8_t { worker, scout };

// Requests that one thread has claimed, and then what it did with them.
struct errand {
    std::vector<slot*> slots;
    bool in_turn = false;         // The one slot is a barrier whose turn has come.
    std::size_t may_open = 0;     // How many files it may have open at once.
    bool may_open_folder = false; // And one directory besides.

    std::size_t begun = 0; // The rest of `slots` goes back.
    std::size_t slow = 0;  // Of those begun, how many made the thread wait.
    bool tired = false;    // It stopped early, since it had waited so long.
    std::vector<slot*> finished;
    std::vector<std::shared_ptr<long_file>> opened;
    slot* barrier = nullptr;
};

// The threads, and what they share. None is set aside for the feed: whoever is free delivers
// results and fetches requests. Threads start when there is work to spare.
class pool {
public:
    using thread_body = void (*)(pool&, role, std::size_t number_in_role);

    pool(file_feed& feed, const file_options& options, thread_body body)
        : feed_{feed}, options_{options}, body_{body} {}

    // Takes part as a worker. Returns the number of results, once all threads have ended.
    std::size_t run();

    enum class found : std::uint8_t { work, nothing_now, the_end };
    // Adds to `streams` while lanes are free, or else fills in `next`. A thread without streams
    // waits for either.
    found claim(role who, std::vector<stream>& streams, errand& next);
    void settle(errand& done);

    void read_again(std::shared_ptr<long_file> file);
    void finish(std::shared_ptr<long_file> file);
    // If a worker has nothing to do, it gets half of `streams`.
    void share(std::vector<stream>& streams);

    // Threads for one stream, as many as nothing else could use.
    [[nodiscard]] std::size_t borrow_threads(std::size_t wanted);
    void return_threads(std::size_t count);

    // These take no lock.
    [[nodiscard]] bool has_work_waiting() const { return has_work_waiting_; }
    [[nodiscard]] bool is_wasted(const slot& claimed) const {
        return is_stopped() || window_.is_behind_barrier(claimed);
    }
    void note_found(std::uint64_t files, std::uint64_t bytes);
    void note_read(std::uint64_t bytes) { bytes_read_ += bytes; }

    // Lets the feed see the progress, unless another thread is with it.
    void serve_feed();

private:
    using guard = std::unique_lock<std::mutex>;

    struct crew {
        std::size_t started = 0;
        std::size_t sleeping = 0;
        std::condition_variable woken;
    };

    [[nodiscard]] bool is_stopped() const { return stopped_ || options_.stop.stop_requested(); }
    const budget& limits();
    crew& crew_of(role who) { return who == role::worker ? workers_ : scouts_; }
    void take_part(role who, std::size_t number) noexcept;
    void recruit(role who);
    void rouse();

    bool take_streams(std::vector<stream>& streams);
    bool take_slots(role who, std::size_t free_lanes, errand& next);

    template <class Call>
    void with_feed(guard& lock, Call call);
    void serve_feed(guard& lock);
    void deliver(guard& lock);
    bool fetch(guard& lock, bool may_wait);

    file_feed& feed_;
    const file_options& options_;
    thread_body body_;

    std::mutex mutex_;
    window window_;
    std::deque<std::shared_ptr<long_file>> with_unclaimed_ranges_;
    std::vector<stream> handed_over_;
    std::size_t lanes_ = 1;      // For each worker, going by the last long file.
    std::size_t open_files_ = 0; // Those that errands may open count too.

    bool feed_is_busy_ = false;
    bool exhausted_ = false;
    std::vector<const slot*> deliverable_;
    std::vector<file_request> fetched_;
    std::size_t delivered_ = 0;

    std::optional<budget> limits_;
    throttle throttle_{throttle::clock::now()};
    std::size_t errand_size_ = SIZE_MAX;
    std::vector<std::thread> threads_;
    crew workers_;
    crew scouts_;
    std::size_t borrowed_ = 0;
    std::exception_ptr failure_;

    std::atomic<bool> stopped_{false};
    std::atomic<bool> has_work_waiting_{false};
    std::atomic<std::uint64_t> bytes_read_{0};
    std::atomic<std::uint64_t> files_found_{0};
    std::atomic<std::uint64_t> bytes_found_{0};
};

} // namespace hashlanes::files
