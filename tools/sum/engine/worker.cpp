#include "sum/engine/worker.hpp"

#include <algorithm>
#include <cerrno>
#include <ranges>

namespace sum {
namespace {

// Small files should still be in the level-2 cache when they are hashed. Lanes fetch ahead, so for
// them fewer system calls count for more.
constexpr std::size_t cache_budget = 384 << 10;
constexpr std::size_t lanes_budget = 3 << 20;
constexpr std::size_t largest_whole_file = 64 << 10;
constexpr std::size_t largest_chunk = 256 << 10;
constexpr std::size_t most_lanes = 48;
constexpr std::size_t stagger = 192; // Keeps the lanes out of each other's cache sets.

constexpr std::uint64_t worth_sharing = 1 << 20;
constexpr std::uint64_t huge_file = 64 << 20;

std::vector<cut> cuts_of(const input& source) {
    return cuts_for(*source.owner().how, source.owner().expected, source.size());
}

} // namespace

worker::worker(work_queue& queue, const engine_settings& settings, progress& meter)
    : queue_{queue}, settings_{settings}, meter_{meter},
      memory_{lanes_budget + most_lanes * stagger} {}

reading_context worker::context() const {
    static_assert(cache_budget + scratch_size <= lanes_budget); // Clear of the small files.
    return {queue_, meter_, memory_.bytes().subspan<cache_budget, scratch_size>()};
}

std::size_t worker::lanes_for(const method& how) const {
    return std::min({how.lanes, most_lanes, queue_.open_files_per_worker()});
}

void worker::run() {
    work_queue::assignment next;
    for (bool busy = false;; busy = true) {
        next.found_work = false;
        if (streams_.size() < lanes_) {
            queue_.claim(next, streams_, lanes_, busy);
            if (!next.found_work && streams_.empty()) {
                return;
            }
            next.in_turn != nullptr ? start_in_turn(*next.in_turn) : start_all(next.tasks);
        }
        for (std::size_t rounds = rounds_due(next.found_work); rounds > 0 && !streams_.empty();
             --rounds) {
            advance_streams();
        }
        queue_.complete(finished_);
        finished_.clear();
    }
}

void worker::start_all(std::span<task* const> tasks) {
    std::size_t count = 0;
    for (started last = started::go_on; last == started::go_on && count < tasks.size(); ++count) {
        last = start(*tasks[count]);
    }
    queue_.give_back(tasks.subspan(count));
    hash_whole_files();
    meter_.opened(count, std::exchange(bytes_opened_, 0));
}

worker::started worker::start(task& next) {
    input source{next};
    const input::state state = source.open(settings_, false);
    if (state == input::state::must_wait_its_turn) {
        queue_.postpone(next);
        return started::stop_here;
    }
    if (state == input::state::failed) {
        finished_.push_back(&next);
        return started::go_on;
    }
    if (source.size() > largest_whole_file) {
        source.notice_replacement();
    }
    bytes_opened_ += source.size();

    cut at;
    if (next.how->style != scheme::whole && source.size() != 0) {
        const std::vector<cut> cuts = cuts_of(source);
        const bool none_left = next.attempt >= cuts.size();
        at = none_left ? at : cuts[next.attempt];
        if (none_left || exceeds_part_limit(*next.how, at, source.size())) {
            source.fail(none_left ? fault::none : fault::too_many_parts);
            finished_.push_back(&next);
            return started::go_on;
        }
    }
    if (source.size() <= largest_whole_file) {
        if (!read_whole(source, at)) {
            hash_to_the_end(source, context());
            finished_.push_back(&next);
        }
        return started::go_on;
    }

    const auto shared = std::make_shared<long_input>(std::move(source), at);
    lanes_ = lanes_for(*next.how);
    if (shared->in_parts()) {
        queue_.add_parts(shared);
        return started::stop_here;
    }
    streams_.push_back({shared, hashlanes::hasher{next.how->algorithm}});
    return streams_.size() < lanes_ ? started::go_on : started::stop_here;
}

void worker::start_in_turn(task& special) {
    input source{special};
    if (source.open(settings_, true) != input::state::failed) {
        meter_.pause(source.file().is_terminal());
        hash_to_the_end(source, context());
        meter_.pause(false);
    }
    finished_.push_back(&special);
}

// False if the file does not behave as its size promised.
bool worker::read_whole(input& source, cut at) {
    task& owner = source.owner();
    if (source.size() == 0) { // So claim the files in /proc, and some can be read only once.
        return false;
    }
    const std::size_t room = (source.size() & SIZE_MAX) / 64 * 64 + 64;
    if (memory_used_ + room > cache_budget ||
        (!whole_files_.empty() && whole_files_[0]->how != owner.how)) {
        hash_whole_files();
    }
    const auto space = memory_.bytes().subspan(memory_used_, room);
    const os::read_result got = source.fill_at(0, space);
    if ((got.size != source.size() && source.notice_replacement()) || got.size == room ||
        got.error == ESPIPE) {
        return false;
    }
    // One read that finds the expected size is a snapshot, which saves asking for the times again.
    const input::change change =
        got.size == source.size() ? input::change::none : source.changes(got.size);
    if (got.error != 0 || change == input::change::damaged) {
        source.fail(got.error != 0 ? fault::cannot_read : fault::changed, got.error);
        finished_.push_back(&owner);
    } else if (change == input::change::perhaps) {
        return false;
    } else if (at.applies_to(got.size) ||
               (owner.how->style == scheme::s3_sha && !owner.expected.empty())) {
        digester parts{*owner.how, at};
        parts.update(space.first(got.size));
        owner.result.actual = parts.finish();
        owner.result.part_size = at.applies_to(got.size) ? at.part_size : 0;
        conclude(source, got.size);
    } else {
        whole_files_.push_back(&owner);
        contents_.emplace_back(space.first(got.size));
        memory_used_ += room;
        source.leave_at(got.size);
    }
    return true;
}

void worker::hash_whole_files() {
    if (whole_files_.empty()) {
        return;
    }
    const method& how = *whole_files_[0]->how;
    const auto digest_of = [](task* each) -> auto& { return each->result.actual.digest; };
    hashlanes::hash_many(how.algorithm, contents_, std::views::transform(whole_files_, digest_of),
                         how.nonce);
    finished_.insert(finished_.end(), whole_files_.begin(), whole_files_.end());
    whole_files_.clear();
    contents_.clear();
    meter_.read(std::exchange(memory_used_, 0));
}

// Streams wait for the lanes to fill while small files keep coming, but not for ever, and a huge
// one hardly at all: it would end long after everything else.
std::size_t worker::rounds_due(bool found_work) {
    std::erase_if(streams_,
                  [&](const stream& each) { return queue_.is_postponed(each.source->owner()); });
    if (streams_.empty()) {
        return 0;
    }
    std::uint64_t total = 0;
    std::uint64_t longest = 0;
    for (const stream& each : streams_) {
        total += each.remaining();
        longest = std::max(longest, each.remaining());
    }
    lanes_ = lanes_for(*streams_[0].source->owner().how);
    if (total >= worth_sharing) {
        queue_.share(streams_);
    }
    if (found_work && streams_.size() < lanes_) {
        if (longest >= huge_file && streams_[0].end == stream::end_of_file) {
            return 64;
        }
        return ++claims_while_waiting_ % 32 == 0 ? 1 : 0;
    }
    if (streams_.size() == 1 && finish_with_help(streams_[0], context())) {
        retire_streams();
    }
    return 1;
}

void worker::advance_streams() {
    const auto method_of = [](const stream& each) { return each.source->owner().how; };
    if (!std::ranges::is_sorted(streams_, {}, method_of)) { // Only neighbours share a kernel.
        std::ranges::sort(streams_, {}, method_of);
    }
    const std::size_t chunk = std::min(lanes_budget / streams_.size() / 4096 * 4096, largest_chunk);
    std::uint64_t bytes = 0;
    for (stream& each : streams_) {
        const auto space = memory_.bytes().subspan(contents_.size() * (chunk + stagger),
                                                   each.wanted(each.offset, chunk));
        const os::read_result got =
            streams_.size() == 1
                ? each.source->fill_at(each.offset, space)
                : each.source->fill_in_long_runs(each.offset, each.end, space, each.prepared);
        contents_.emplace_back(space.first(got.size));
        bytes += got.size;
        each.offset += got.size;
        each.error = got.error;
        each.ended = got.size < chunk || each.offset == each.end;
    }
    hashlanes::update_many(std::views::transform(streams_, &stream::hasher), contents_);
    contents_.clear();
    meter_.read(bytes);
    retire_streams();
}

void worker::retire_streams() {
    for (std::size_t i = streams_.size(); i-- > 0;) {
        const stream& each = streams_[i];
        if (!each.ended) {
            continue;
        }
        long_input& source = *each.source;
        const auto totals =
            source.end_part(each.part, each.hasher.finalize(source.owner().how->nonce), each.error,
                            each.offset != each.end);
        const std::uint64_t size = source.in_parts() ? source.size() : each.offset;
        if (totals &&
            (totals->error == ESPIPE || source.how_cut().applies_to(size) != source.in_parts())) {
            hash_to_the_end(source, context());
            finished_.push_back(&source.owner());
        } else if (totals && (totals->error != 0 || totals->cut_short)) {
            source.fail(totals->error != 0 ? fault::cannot_read : fault::changed, totals->error);
            finished_.push_back(&source.owner());
        } else if (totals) {
            record_if_stable(source, source.how_cut(), totals->value, size, context());
            conclude(source, size);
        }
        if (i + 1 != streams_.size()) {
            streams_[i] = std::move(streams_.back());
        }
        streams_.pop_back();
    }
}

// Ends a task, unless another part size may yet give what it expects.
void worker::conclude(const input& source, std::uint64_t size) {
    task* const owner = &source.owner();
    const bool try_another = owner->how->style != scheme::whole &&
                             owner->result.problem == fault::none &&
                             !owner->how->matches(owner->expected, owner->result.actual) &&
                             owner->attempt + 1U < cuts_of(source).size();
    source.leave_at(try_another ? 0 : size);
    if (try_another) {
        ++owner->attempt;
        queue_.give_back({&owner, 1});
    } else {
        finished_.push_back(owner);
    }
}

} // namespace sum
