#include "files/pool.hpp"

#include "files/lanes.hpp"

#include <algorithm>
#include <ranges>
#include <system_error>

namespace hashlanes::files {
namespace {

// Enough small files that the longest of them do not leave the other lanes idle.
constexpr std::size_t largest_errand = 512;

} // namespace

std::size_t pool::run() {
    workers_.started = 1;
    take_part(role::worker, 0);
    for (std::thread& each : threads_) { // None starts another once the run has stopped.
        each.join();
    }
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    return delivered_;
}

void pool::take_part(role who, std::size_t number) noexcept {
    std::exception_ptr failure;
    try {
        body_(*this, who, number);
    } catch (...) {
        failure = std::current_exception();
    }
    const guard lock{mutex_};
    failure_ = failure_ ? failure_ : failure;
    stopped_ = true;
    workers_.woken.notify_all();
    scouts_.woken.notify_all();
}

// Asked only when it matters, which spares a tiny job the system calls.
const budget& pool::limits() {
    return limits_ ? *limits_ : limits_.emplace(budget::for_run(options_));
}

void pool::recruit(role who) {
    crew& team = crew_of(who);
    if (team.sleeping > 0) {
        return team.woken.notify_one();
    }
    const bool is_worker = who == role::worker;
    if (stopped_ || team.started + (is_worker ? borrowed_ : 0) >=
                        (is_worker ? limits().workers : limits().scouts)) {
        return;
    }
    try {
        threads_.emplace_back([this, who, number = team.started] { take_part(who, number); });
        ++team.started;
        if (is_worker) {
            os::send_to_another_cpu(threads_.back());
        }
    } catch (const std::system_error&) {
        limits_ = {workers_.started, scouts_.started, limits().open_files};
    }
}

// Gets one more thread of each kind going if there is work for it. That one does the same.
void pool::rouse() {
    const bool has_slots = window_.claimable() > 0;
    has_work_waiting_ = has_slots || !with_unclaimed_ranges_.empty() || !handed_over_.empty();
    if (has_work_waiting_) {
        recruit(role::worker);
    }
    if (has_slots && scouts_.started - scouts_.sleeping < throttle_.scouts()) {
        recruit(role::scout);
    }
}

pool::found pool::claim(role who, std::vector<stream>& streams, errand& next) {
    guard lock{mutex_};
    crew& team = crew_of(who);
    for (;;) {
        serve_feed(lock);
        if (is_stopped() || (exhausted_ && window_.empty())) {
            return found::the_end;
        }
        const std::size_t lanes = who == role::worker ? lanes_ : 1;
        if ((who == role::worker && take_streams(streams)) ||
            (streams.size() < lanes && take_slots(who, lanes - streams.size(), next))) {
            rouse();
            return found::work;
        }
        if (!streams.empty()) {
            return found::nothing_now;
        }
        if (who == role::worker && !feed_is_busy_ && window_.turn_has_come()) {
            next.slots = {&window_.claim_turn()};
            next.in_turn = true;
            open_files_ += next.may_open = 1;
            with_feed(lock, [&] { feed_.before_waiting(); });
            return found::work;
        }
        if (who == role::worker && !feed_is_busy_ && window_.empty()) {
            fetch(lock, true);
            continue;
        }
        if (who == role::scout) { // What it cannot take, a worker may.
            workers_.woken.notify_one();
        }
        ++team.sleeping;
        team.woken.wait(lock);
        --team.sleeping;
    }
}

bool pool::take_streams(std::vector<stream>& streams) {
    const std::size_t had = streams.size();
    if (had == 0) { // Or they might go back to where they came from.
        streams.swap(handed_over_);
    }
    while (streams.size() < lanes_ && !with_unclaimed_ranges_.empty()) {
        const std::shared_ptr<long_file> file = with_unclaimed_ranges_.front();
        streams.push_back({file, file->claim_range()});
        if (file->source().size() != 0) {
            lanes_ = std::min({file->digests().lanes(), lanes::most,
                               std::max<std::size_t>(limits().open_files / limits().workers, 1)});
        }
        if (!file->has_unclaimed_range()) {
            with_unclaimed_ranges_.pop_front();
        }
    }
    return streams.size() > had;
}

bool pool::take_slots(role who, std::size_t free_lanes, errand& next) {
    if (window_.claimable() == 0) {
        return false;
    }
    if (who == role::scout && (scouts_.started - scouts_.sleeping > throttle_.scouts() ||
                               with_unclaimed_ranges_.size() >= 2 * lanes::most)) {
        return false;
    }
    next.may_open = open_files_ == 0 && free_lanes == 1
                        ? 1
                        : std::min(free_lanes, limits().open_files - open_files_);
    if (next.may_open == 0) {
        return false;
    }
    open_files_ += next.may_open;
    // That is one of the descriptors left over. On slow storage it would cost a wait.
    next.may_open_folder = limits_ && limits_->open_files >= 8 * limits_->workers &&
                           who == role::worker && errand_size_ >= largest_errand;
    for (std::size_t count = std::min({window_.claimable(), errand_size_, largest_errand});
         count > 0; --count) {
        next.slots.push_back(&window_.claim());
    }
    return true;
}

void pool::settle(errand& done) {
    const guard lock{mutex_};
    for (slot* each : std::span{done.slots}.subspan(done.begun) | std::views::reverse) {
        window_.give_back(*each);
    }
    if (done.barrier != nullptr) {
        window_.make_barrier(*done.barrier);
    }
    for (slot* each : done.finished) {
        window_.finish(*each);
    }
    open_files_ = open_files_ - done.may_open + done.opened.size();
    std::ranges::move(done.opened, std::back_inserter(with_unclaimed_ranges_));

    // On slow storage errands are short, so that none sits on files that others could wait for.
    if (done.tired) {
        errand_size_ = done.begun;
    } else if (done.begun >= errand_size_) {
        errand_size_ = 2 * done.begun;
    }
    throttle_.note(done.begun, done.slow, throttle::clock::now());
}

void pool::read_again(std::shared_ptr<long_file> file) {
    const guard lock{mutex_};
    with_unclaimed_ranges_.push_front(std::move(file));
}

void pool::finish(std::shared_ptr<long_file> file) {
    slot& owner = file->owner();
    file.reset(); // Closes it.
    const guard lock{mutex_};
    --open_files_;
    window_.finish(owner);
}

void pool::share(std::vector<stream>& streams) {
    const guard lock{mutex_};
    if (streams.size() < 2 || !handed_over_.empty() || window_.claimable() > 0 ||
        !with_unclaimed_ranges_.empty() ||
        workers_.started - workers_.sleeping + borrowed_ >= limits().workers) {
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
    rouse();
}

std::size_t pool::borrow_threads(std::size_t wanted) {
    const guard lock{mutex_};
    rouse();
    const std::size_t busy = workers_.started - workers_.sleeping + borrowed_;
    const std::size_t idle = limits().workers - std::min(busy, limits().workers);
    const std::size_t granted = has_work_waiting_ ? 0 : std::min(wanted, idle);
    borrowed_ += granted;
    return granted;
}

void pool::return_threads(std::size_t count) {
    const guard lock{mutex_};
    borrowed_ -= count;
}

void pool::note_found(std::uint64_t files, std::uint64_t bytes) {
    files_found_ += files;
    bytes_found_ += bytes;
}

// After an exception the feed stays busy, so that it is never called again.
template <class Call>
void pool::with_feed(guard& lock, Call call) {
    feed_is_busy_ = true;
    lock.unlock();
    call();
    lock.lock();
    feed_is_busy_ = false;
}

void pool::serve_feed() {
    guard lock{mutex_};
    serve_feed(lock);
    rouse();
}

void pool::serve_feed(guard& lock) {
    if (feed_is_busy_ || is_stopped()) {
        return;
    }
    deliver(lock);
    const std::size_t wanted = 2 * largest_errand;
    while (!exhausted_ && !is_stopped() && window_.room() > 0 && window_.claimable() < wanted &&
           fetch(lock, false)) {
        if (workers_.sleeping + scouts_.sleeping > 0) {
            rouse();
        }
    }
    with_feed(lock, [&] { feed_.progress({bytes_read_, files_found_, bytes_found_}); });
    // Others may have finished slots, or lifted a barrier, and gone to sleep meanwhile.
    deliver(lock);
}

void pool::deliver(guard& lock) {
    for (window_.collect_deliverable(deliverable_); !deliverable_.empty();
         window_.collect_deliverable(deliverable_)) {
        with_feed(lock, [&] {
            for (auto each = deliverable_.begin(); each != deliverable_.end() && !is_stopped();
                 ++each, ++delivered_) {
                feed_.deliver((*each)->result());
            }
        });
        window_.pop(deliverable_.size());
    }
}

// True if the feed may have more at once.
bool pool::fetch(guard& lock, bool may_wait) {
    auto last = file_feed::supply::ready;
    with_feed(lock, [&, room = window_.room()] {
        for (std::size_t bytes = 0; bytes < room && fetched_.size() < largest_errand / 2;) {
            file_request request;
            last = feed_.next(request, may_wait && fetched_.empty());
            if (last != file_feed::supply::ready) {
                return;
            }
            bytes += request.descriptor >= 0 ? room : window::footprint(request);
            fetched_.push_back(std::move(request));
        }
    });
    for (file_request& request : fetched_) {
        window_.push(std::move(request));
    }
    fetched_.clear();
    exhausted_ = last == file_feed::supply::exhausted;
    return last == file_feed::supply::ready;
}

} // namespace hashlanes::files
