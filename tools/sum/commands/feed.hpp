#pragma once

#include "sum/commands/commands.hpp"
#include "sum/manifest/scanner.hpp"
#include "sum/report/judge.hpp"
#include "sum/report/progress.hpp"
#include "sum/tree/foresight.hpp"

#include <hashlanes/files.hpp>

#include <chrono>
#include <deque>
#include <functional>

namespace sum {

scan_rules scan_rules_of(const invocation& run);
judge judge_of(const invocation& run, bool is_comparison, std::vector<status> tolerated = {});

// A command's side of `hash_files`. It keeps messages in their place among the results, and the
// results and the progress line fresh.
class feed : public hashlanes::file_feed {
public:
    explicit feed(const invocation& asked) : run_{asked} {}

    void hash_all();

protected:
    // Takes one step, in which it may call `request` once, and `in_turn`.
    virtual supply step(bool may_wait) = 0;
    virtual void take(const hashlanes::file_result& result) = 0;
    // Asked once, and only if progress is shown.
    [[nodiscard]] virtual job_size size_of_job() const { return {}; }

    // "-" is standard input.
    hashlanes::file_request& request(std::string path, bool is_listed_as_regular = false);
    // Runs `action` once the results of all requests so far have been taken.
    void in_turn(std::function<void()> action);

    [[nodiscard]] const invocation& run() const { return run_; }

private:
    using clock = std::chrono::steady_clock;

    supply next(hashlanes::file_request& made, bool may_wait) final;
    void deliver(const hashlanes::file_result& result) final;
    void progress(const hashlanes::file_progress& so_far) final;
    void before_waiting() final;

    const invocation& run_;
    hashlanes::file_request* request_ = nullptr;
    foresight foresight_;
    std::uint64_t requested_ = 0;
    std::uint64_t delivered_ = 0;
    bool exhausted_ = false;
    std::deque<std::pair<std::uint64_t, std::function<void()>>> actions_;

    clock::time_point start_ = clock::now();
    clock::time_point next_flush_ = start_;
    clock::time_point next_line_ = start_ + std::chrono::seconds{1};
    std::optional<job_size> size_;
};

} // namespace sum
