#pragma once

#include "sum/engine/engine.hpp"
#include "sum/engine/input.hpp"
#include "sum/engine/progress.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace sum {

// What the workers share. There is no thread for input or output: whoever finds the queue low
// fetches tasks, and whoever completes the oldest reports. Threads start when there is work to
// spare.
class work_queue {
public:
    using thread_body = std::function<void(work_queue&)>;

    struct assignment {
        std::vector<task*> tasks;
        task* in_turn = nullptr; // A pipe or device whose turn has come. Nothing else runs.
        bool found_work = false;
    };

    work_queue(const task_flow& flow, const engine_settings& settings, console& out,
               progress& meter, thread_body helper)
        : flow_{flow}, settings_{settings}, out_{out}, meter_{meter}, helper_{std::move(helper)} {}

    // Gives tasks, or adds to `streams` while there are fewer than `lanes`. A worker without
    // streams waits, and finds no work only when all is done. It first stops being busy, if it was.
    void claim(assignment& next, std::vector<stream>& streams, std::size_t lanes, bool was_busy);

    void complete(std::span<task* const> finished);
    void give_back(std::span<task* const> unstarted);
    void add_parts(std::shared_ptr<long_input> source);

    // A pipe or device is read when all before it is reported, and all after it is read afresh.
    void postpone(task& special);
    [[nodiscard]] bool is_postponed(const task& which) const { return which.sequence >= barrier_; }

    // Wakes or starts another worker, if there is a spare thread. If nothing is queued for it, it
    // gets half of `streams`.
    void share(std::vector<stream>& streams);

    // For a second thread on one stream, if nothing else could use it.
    [[nodiscard]] bool borrow_thread();
    void return_thread();

    [[nodiscard]] std::size_t open_files_per_worker();
    void join_helpers();

private:
    using guard = std::unique_lock<std::mutex>;

    struct limits {
        std::size_t threads;
        std::size_t open_files;
    };

    const limits& resources();
    [[nodiscard]] bool has_spare_thread();
    void recruit();

    bool take_streams(std::vector<stream>& streams, std::size_t lanes);
    bool take_tasks(assignment& next);
    [[nodiscard]] bool can_fetch() const;
    void fetch(guard& lock, bool may_wait);
    void starve();
    void report_ready(guard& lock);
    void lift_barrier();

    const task_flow& flow_;
    const engine_settings& settings_;
    console& out_;
    progress& meter_;
    thread_body helper_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<task> window_; // From the oldest unreported task on. Its elements never move.
    std::size_t window_bytes_ = 0;
    std::uint64_t next_sequence_ = 0;
    std::deque<task*> unclaimed_;
    std::deque<std::shared_ptr<long_input>> with_unclaimed_parts_;
    std::vector<stream> handed_over_;

    static constexpr std::uint64_t no_barrier = UINT64_MAX;
    std::atomic<std::uint64_t> barrier_{no_barrier};
    std::atomic<bool> starved_{false}; // Our input may be waiting for our output.
    bool standard_input_waits_ = false;
    bool exhausted_ = false;
    bool fetching_ = false;
    bool reporting_ = false;

    std::optional<limits> limits_;
    std::vector<std::thread> helpers_;
    std::size_t busy_ = 0;
    std::size_t sleeping_ = 0;
    std::size_t borrowed_ = 0;
};

} // namespace sum
