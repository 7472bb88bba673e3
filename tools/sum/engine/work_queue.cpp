#include "sum/engine/work_queue.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <system_error>

namespace sum {
namespace {

// Room for some 50,000 results to wait behind one huge file.
constexpr std::size_t window_limit = 14 << 20;
constexpr std::size_t tasks_per_claim = 128;
constexpr std::size_t tasks_per_fetch = 256;
// For a manifest or list, the output file, and two directories on the way down a long path.
constexpr std::size_t reserved_descriptors = 4;

std::size_t footprint(const task& which) {
    return sizeof which + (which.action ? 1024 : 32 + which.name.size());
}

} // namespace

void work_queue::claim(assignment& next, std::vector<stream>& streams, std::size_t lanes,
                       bool was_busy) {
    next.tasks.clear();
    next.in_turn = nullptr;
    const bool idle = streams.empty();
    guard lock{mutex_};
    busy_ -= idle && was_busy ? 1 : 0;
    for (bool fetched = false;;) {
        report_ready(lock);
        if (!fetched && can_fetch() && unclaimed_.size() < 2 * tasks_per_claim) {
            fetch(lock, false);
            fetched = unclaimed_.empty() ? starved_.load() : true;
            continue;
        }
        next.found_work = take_streams(streams, lanes) || take_tasks(next);
        if (next.found_work || !idle) {
            busy_ += idle ? 1 : 0;
            return;
        }
        if (exhausted_ && window_.empty()) {
            changed_.notify_all();
            return;
        }
        if (can_fetch()) {
            fetch(lock, true);
        } else {
            ++sleeping_;
            changed_.wait(lock);
            --sleeping_;
            fetched = false;
        }
    }
}

bool work_queue::take_streams(std::vector<stream>& streams, std::size_t lanes) {
    if (!handed_over_.empty()) {
        const bool idle = streams.empty(); // Else they would go back to where they came from.
        if (idle) {
            streams.swap(handed_over_);
        }
        return idle;
    }
    if (with_unclaimed_parts_.empty()) {
        return false;
    }
    const std::shared_ptr<long_input> source = with_unclaimed_parts_.front();
    const std::uint64_t part_size = source->how_cut().part_size;
    do {
        const std::uint64_t part = source->parts_claimed++;
        const std::uint64_t offset = part * part_size;
        streams.push_back({source, hashlanes::hasher{source->owner().how->algorithm}, part, offset,
                           offset + std::min(part_size, source->size() - offset)});
    } while (streams.size() < lanes && source->parts_claimed < source->part_count());
    if (source->parts_claimed == source->part_count()) {
        with_unclaimed_parts_.pop_front();
    }
    return true;
}

bool work_queue::take_tasks(assignment& next) {
    if (!handed_over_.empty()) { // Their files count against the limit of whoever opened them.
        return false;
    }
    if (busy_ == 0 && !reporting_ && !window_.empty() && window_.front().sequence == barrier_) {
        out_.flush();
        next.in_turn = &window_.front();
        return true;
    }
    if (standard_input_waits_ && window_.size() == 1) { // It cannot be read twice, so never early.
        standard_input_waits_ = false;
        unclaimed_.push_back(&window_.front());
    }
    const auto end =
        unclaimed_.begin() + std::min(std::ssize(unclaimed_), std::ptrdiff_t{tasks_per_claim});
    next.tasks.assign(unclaimed_.begin(), end);
    unclaimed_.erase(unclaimed_.begin(), end);
    if (!unclaimed_.empty() && has_spare_thread()) {
        recruit();
    }
    return !next.tasks.empty();
}

bool work_queue::can_fetch() const {
    return !exhausted_ && !fetching_ && barrier_ == no_barrier && window_bytes_ < window_limit &&
           with_unclaimed_parts_.empty() && (window_.empty() || !window_.back().holds_back_rest);
}

void work_queue::fetch(guard& lock, bool may_wait) {
    fetching_ = true;
    std::size_t bytes = window_bytes_;
    lock.unlock();
    if (may_wait) {
        starve();
    }
    std::vector<task> fresh;
    supply last = supply::ready;
    while (fresh.size() < tasks_per_fetch && bytes < window_limit &&
           (fresh.empty() || !fresh.back().holds_back_rest)) {
        task next;
        last = flow_.next(next, may_wait && fresh.empty());
        if (last != supply::ready) {
            break;
        }
        next.holds_back_rest = next.holds_back_rest || next.is_standard_input();
        bytes += footprint(next);
        fresh.push_back(std::move(next));
    }
    if (last == supply::not_yet) {
        starve();
    } else {
        starved_ = false;
    }

    lock.lock();
    std::uint64_t files = 0;
    for (task& next : fresh) {
        next.sequence = next_sequence_++;
        next.done = next.action != nullptr;
        files += next.done ? 0 : 1;
        window_bytes_ += footprint(next);
        task& stored = window_.emplace_back(std::move(next));
        if (stored.is_standard_input()) {
            standard_input_waits_ = true;
        } else if (!stored.done && !is_postponed(stored)) {
            unclaimed_.push_back(&stored);
        }
    }
    exhausted_ = last == supply::exhausted;
    fetching_ = false;
    meter_.listed(files, exhausted_);
    changed_.notify_all();
}

void work_queue::starve() {
    starved_ = true;
    out_.flush();
}

void work_queue::report_ready(guard& lock) {
    std::vector<const task*> ready;
    while (!reporting_ && !window_.empty() && window_.front().done &&
           !is_postponed(window_.front())) {
        ready.clear();
        for (auto each = window_.begin();
             each != window_.end() && each->done && !is_postponed(*each); ++each) {
            ready.push_back(&*each);
        }
        reporting_ = true;
        lock.unlock();
        std::uint64_t files = 0;
        for (const task* each : ready) {
            each->action ? (*each->action)() : flow_.report(*each);
            files += each->action ? 0U : 1U;
        }
        meter_.reported(files);
        if (starved_ || ready.back()->holds_back_rest) {
            out_.flush();
        }
        lock.lock();
        reporting_ = false;
        for (std::size_t i = 0; i < ready.size(); ++i) {
            window_bytes_ -= footprint(window_.front());
            window_.pop_front();
        }
        if (can_fetch() || window_.empty() || is_postponed(window_.front())) {
            changed_.notify_all();
        }
    }
}

void work_queue::complete(std::span<task* const> finished) {
    if (finished.empty()) {
        return;
    }
    guard lock{mutex_};
    for (task* each : finished) {
        each->done = true;
    }
    if (finished.front()->sequence == barrier_) {
        lift_barrier();
    }
    report_ready(lock);
}

void work_queue::give_back(std::span<task* const> unstarted) {
    if (unstarted.empty()) {
        return;
    }
    const guard lock{mutex_};
    std::ranges::copy_if(std::views::reverse(unstarted), std::front_inserter(unclaimed_),
                         [&](const task* each) { return !is_postponed(*each); });
}

void work_queue::add_parts(std::shared_ptr<long_input> source) {
    const guard lock{mutex_};
    if (!is_postponed(source->owner())) {
        with_unclaimed_parts_.push_back(std::move(source));
    }
}

void work_queue::postpone(task& special) {
    const guard lock{mutex_};
    barrier_ = std::min(barrier_.load(), special.sequence);
    std::erase_if(unclaimed_, [&](const task* each) { return is_postponed(*each); });
    std::erase_if(with_unclaimed_parts_,
                  [&](const auto& each) { return is_postponed(each->owner()); });
}

// Whoever fed the pipe may have written the later files meanwhile, so early results are void.
void work_queue::lift_barrier() {
    barrier_ = no_barrier;
    for (auto later = window_.begin() + 1; later != window_.end(); ++later) {
        if (!later->action && !later->is_standard_input()) {
            later->result = {};
            later->attempt = 0;
            later->done = false;
            unclaimed_.push_back(&*later);
        }
    }
}

void work_queue::share(std::vector<stream>& streams) {
    const guard lock{mutex_};
    if (!has_spare_thread() || !handed_over_.empty()) {
        return;
    }
    if (unclaimed_.empty() && with_unclaimed_parts_.empty()) {
        if (streams.size() < 2) {
            return;
        }
        std::ranges::sort(streams, std::greater{}, &stream::remaining);
        std::vector<stream> kept;
        std::uint64_t kept_bytes = 0;
        std::uint64_t given_bytes = 0;
        for (stream& each : streams) {
            const bool keep = kept_bytes <= given_bytes;
            (keep ? kept_bytes : given_bytes) += each.remaining();
            (keep ? kept : handed_over_).push_back(std::move(each));
        }
        streams = std::move(kept);
    }
    recruit();
}

bool work_queue::borrow_thread() {
    const guard lock{mutex_};
    const bool granted = unclaimed_.empty() && handed_over_.empty() &&
                         with_unclaimed_parts_.empty() && busy_ + borrowed_ < resources().threads;
    borrowed_ += granted ? 1 : 0;
    return granted;
}

void work_queue::return_thread() {
    const guard lock{mutex_};
    --borrowed_;
}

std::size_t work_queue::open_files_per_worker() {
    const guard lock{mutex_};
    return resources().open_files;
}

// Asked only when it matters, which spares a tiny job the system calls.
const work_queue::limits& work_queue::resources() {
    if (!limits_ && settings_.sequential) {
        limits_ = {1, 1};
    } else if (!limits_) {
        const std::size_t spare = os::spare_descriptors();
        const std::size_t files = std::max(spare, reserved_descriptors + 1) - reserved_descriptors;
        const unsigned wanted = settings_.threads != 0 ? settings_.threads : os::usable_cpus();
        const std::size_t threads =
            std::clamp<std::size_t>(files / 4, 1, std::min(wanted, os::affordable_threads()));
        // Besides its lanes, each worker may hold a directory and a file that it has cut up.
        limits_ = {threads, std::max<std::size_t>(files / threads, 3) - 2};
    }
    return *limits_;
}

bool work_queue::has_spare_thread() {
    return sleeping_ > 0 || helpers_.size() + 1 < resources().threads;
}

void work_queue::recruit() {
    if (sleeping_ > 0) {
        return changed_.notify_one();
    }
    try {
        helpers_.emplace_back([this] { helper_(*this); });
    } catch (const std::system_error&) {
        limits_ = {helpers_.size() + 1, resources().open_files};
    }
}

// No thread starts another once all tasks are reported.
void work_queue::join_helpers() {
    for (std::thread& helper : helpers_) {
        helper.join();
    }
}

} // namespace sum
