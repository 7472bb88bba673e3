#include "sum/commands/feed.hpp"

namespace sum {

using namespace std::chrono_literals;

scan_rules scan_rules_of(const invocation& run) {
    return {run.given.zero, run.like_gnu, run.given.report == verbosity::warn};
}

judge judge_of(const invocation& run, bool is_comparison, std::vector<status> tolerated) {
    return {{run.out, run.given.report, run.given.json},
            {run.given.strict, is_comparison, std::move(tolerated)}};
}

void feed::hash_all() {
    hashlanes::hash_files(*this, {run_.given.jobs, run_.given.sequential});
    run_.out.erase_progress();
}

hashlanes::file_request& feed::request(std::string path, bool is_listed_as_regular) {
    using kind = hashlanes::file_request::kind;
    ++requested_;
    if (path == "-") {
        request_->descriptor = os::standard_input().descriptor();
    } else if (is_listed_as_regular) {
        request_->type = kind::regular;
    } else if (foresight_.is_safe_to_open(path)) {
        request_->type = kind::safe_to_open;
    }
    request_->path = std::move(path);
    return *request_;
}

void feed::in_turn(std::function<void()> action) {
    if (delivered_ == requested_) {
        return action();
    }
    actions_.emplace_back(requested_, std::move(action));
}

supply feed::next(hashlanes::file_request& made, bool may_wait) {
    constexpr std::size_t most_actions = 4096; // They take memory while they wait.

    request_ = &made;
    for (const std::uint64_t before = requested_; requested_ == before;) {
        supply got = actions_.size() < most_actions ? step(false) : supply::not_yet;
        if (got == supply::not_yet) {
            foresight_.forget();
        }
        if (got == supply::not_yet && may_wait) {
            before_waiting();
            got = step(true);
        }
        if (got != supply::ready) {
            exhausted_ = got == supply::exhausted;
            return got;
        }
    }
    return supply::ready;
}

void feed::deliver(const hashlanes::file_result& result) {
    take(result);
    for (++delivered_; !actions_.empty() && actions_.front().first == delivered_;
         actions_.pop_front()) {
        actions_.front().second();
    }
}

void feed::progress(const hashlanes::file_progress& so_far) {
    const clock::time_point now = clock::now();
    if (now >= next_flush_ && delivered_ != 0) {
        next_flush_ = now + 20ms;
        run_.out.flush();
    }
    if (now < next_line_) {
        return;
    }
    next_line_ = now + 200ms;
    if (!run_.given.no_progress && run_.given.report != verbosity::status &&
        os::standard_error().is_terminal()) {
        job_size total = size_ ? *size_ : size_.emplace(size_of_job());
        total.files = exhausted_ ? requested_ : total.files;
        run_.out.show_progress(progress_line(delivered_, so_far, total, now - start_));
    }
}

// Our input may be waiting for our output.
void feed::before_waiting() { run_.out.flush(); }

} // namespace sum
