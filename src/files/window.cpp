#include "files/window.hpp"

#include <algorithm>

namespace hashlanes::files {

file_result slot::result() const {
    const bool has_digests = !found.error && !found.digests.empty();
    return {index,
            request.path,
            found.error,
            has_digests ? found.digests : std::span<const any_digest>{},
            has_digests ? plans() : std::span<const digest_plan>{},
            found.stamp.size,
            found.stamp.modified,
            found.identity};
}

void slot::start_over() {
    found.digests.clear();
    found = {{}, std::move(found.digests), {}, {}, {}};
    is_read_ahead = finished = false;
}

std::size_t window::room() const {
    return barrier_ != no_barrier ? 0 : byte_limit_ - std::min(bytes_, byte_limit_);
}

// The feed is likely to keep the name too, and a few words about it.
std::size_t window::footprint(const file_request& request) {
    const std::size_t digests = request.choose_plans ? 8 : request.plans.size();
    return sizeof(slot) + 192 + 2 * request.path.size() + digests * sizeof(any_digest);
}

void window::push(file_request&& request) {
    bytes_ += footprint(request);
    if (request.descriptor >= 0) {
        barrier_ = std::min(barrier_.load(), end());
    }
    if (spare_.empty()) {
        spare_.push_back(std::make_unique<slot>());
    }
    slot& next = *spare_.back();
    next.request = std::move(request);
    next.index = end();
    next.start_over();
    slots_.push_back(std::move(spare_.back()));
    spare_.pop_back();
}

std::size_t window::claimable() const {
    const std::size_t last = std::min(end(), barrier_.load());
    return given_back_.size() + last - std::min(unclaimed_, last);
}

slot& window::claim() {
    ++claims_;
    if (given_back_.empty()) {
        return *slots_[unclaimed_++ - first_];
    }
    slot& oldest = *slots_[given_back_.back() - first_];
    given_back_.pop_back();
    return oldest;
}

bool window::turn_has_come() const { return claims_ == 0 && barrier_ == first_; }

slot& window::claim_turn() {
    ++claims_;
    return *slots_.front();
}

void window::finish(slot& claimed) {
    --claims_;
    claimed.finished = true;
    if (claimed.index == barrier_) {
        lift_barrier();
    }
}

void window::give_back(slot& claimed) {
    --claims_;
    if (!is_behind_barrier(claimed)) {
        given_back_.insert(std::ranges::lower_bound(given_back_, claimed.index, std::greater{}),
                           claimed.index);
    }
}

void window::make_barrier(slot& claimed) {
    --claims_;
    barrier_ = std::min(barrier_.load(), claimed.index);
    std::erase_if(given_back_, [&](std::size_t index) { return index > barrier_; });
}

void window::lift_barrier() {
    const std::size_t next = barrier_ + 1;
    for (std::size_t index = next; index < unclaimed_; ++index) {
        slots_[index - first_]->start_over();
    }
    unclaimed_ = next;
    // Nothing is asked for after a descriptor, so only the last slot can be one.
    barrier_ = next < end() && slots_.back()->request.descriptor >= 0 ? end() - 1 : no_barrier;
}

void window::collect_deliverable(std::vector<const slot*>& ready) const {
    ready.clear();
    for (auto each = slots_.begin(); each != slots_.end() && (*each)->finished; ++each) {
        ready.push_back(each->get());
    }
}

void window::pop(std::size_t count) {
    for (first_ += count; count > 0; --count) {
        bytes_ -= footprint(slots_.front()->request);
        slots_.front()->request = {};
        spare_.push_back(std::move(slots_.front()));
        slots_.pop_front();
    }
}

} // namespace hashlanes::files
