// Keeps lanes full. Long messages take a lane each and run until the shortest ends, whose lane is
// then refilled. What is left of them, and short messages whole, wait for company of the same
// length and finish together. As work runs out, narrower kernels take over.

#include <hashlanes/detail/batch.hpp>
#include <hashlanes/detail/bytes.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace hashlanes::detail {
namespace {

// The kernels of one batch.
class runner {
public:
    explicit runner(const batch& work) : work_{work}, width_{kernel_for(work.sizes.count).lanes} {}

    [[nodiscard]] const batch& work() const { return work_; }
    [[nodiscard]] const geometry& shape() const { return work_.kernels->shape; }
    [[nodiscard]] std::size_t width() const { return width_; }

    [[nodiscard]] const kernel& kernel_for(std::size_t streams) const {
        return detail::kernel_for(*work_.kernels, work_.pinned, streams);
    }

    // Jobs with equal steps may share a call. Blocks that run in lanes are a power of two long.
    [[nodiscard]] std::size_t steps(std::size_t size) const {
        const std::size_t slack = work_.goal == phase::finish ? shape().slack : 0;
        return (size + slack) >> std::countr_zero(shape().block_size);
    }

    // Calls `visit(jobs, count)` on the whole batch, a multiple of the width at a time. With
    // `ways` equal to the width, each lane gets a run of neighbours, which often follow each other
    // in memory, so that prefetching carries on from one to the next.
    template <class Visit>
    void for_each_window(std::size_t ways, const Visit& visit) const {
        std::array<job, 2 * max_lanes> window;
        for (std::size_t first = 0, count = 0; first < work_.sizes.count; first += count) {
            count = work_.sizes.count - first;
            count = count <= window.size() ? count : window.size() / width_ * width_;
            const std::size_t each = ways == 1 ? 0 : count / ways;
            for (std::size_t way = 0; way < ways && each > 0; ++way) {
                work_.describe(work_.source, first + way * each, each, &window[way], ways);
            }
            const std::size_t dealt = each * ways;
            work_.describe(work_.source, first + dealt, count - dealt, window.data() + dealt, 1);
            visit(window.data(), count);
        }
    }

    // Runs jobs of equal steps to their end.
    void run_even(const job* jobs, std::size_t count) const {
        while (count > 0) {
            const kernel& chosen = kernel_for(count);
            if (count < chosen.lanes) {
                std::array<job, max_lanes> padded;
                for (std::size_t lane = 0; lane < chosen.lanes; ++lane) {
                    padded[lane] = jobs[lane < count ? lane : 0];
                }
                return call(chosen, padded.data(), chosen.lanes);
            }
            const std::size_t full = count - count % chosen.lanes;
            call(chosen, jobs, full);
            jobs += full;
            count -= full;
        }
    }

private:
    void call(const kernel& chosen, const job* jobs, std::size_t count) const {
        if (work_.goal == phase::finish) {
            return chosen.finish_all(jobs, count);
        }
        for (std::size_t first = 0; first < count; first += chosen.lanes) {
            chosen.absorb(jobs + first, jobs->size);
        }
    }

    const batch& work_;
    std::size_t width_;
};

// Jobs of few steps, waiting for a full set of the same length.
class waiting_room {
public:
    explicit waiting_room(const runner& run)
        : run_{run}, depth_{std::max<std::size_t>(queue_depth / run.width(), 1) * run.width()},
          queues_{std::min(jobs_.size() / depth_, counts_.size())} {}

    waiting_room(const waiting_room&) = delete;
    waiting_room& operator=(const waiting_room&) = delete;

    ~waiting_room() {
        if (holds_secrets_) {
            wipe(std::span{states_}.first(2 * depth_ * run_.shape().state_size));
        }
    }

    [[nodiscard]] bool takes(std::size_t steps) const { return steps < queues_; }

    void add(const job& waiting, std::size_t steps) {
        job* const queue = &jobs_[steps * depth_];
        queue[counts_[steps]++] = waiting;
        used_ |= 1U << steps;
        if (counts_[steps] == depth_) {
            run_.run_even(queue, std::exchange(counts_[steps], 0));
        }
    }

    // For the last bytes of a long message, whose state is in a lane that is about to be reused.
    void add_with_state(job waiting) {
        const std::size_t steps = run_.steps(waiting.size);
        const std::size_t size = run_.shape().state_size;
        std::byte* const copy = &states_[(steps * depth_ + counts_[steps]) * size];
        std::memcpy(copy, waiting.state, size);
        waiting.state = copy;
        holds_secrets_ = run_.shape().keyed;
        add(waiting, steps);
    }

    void drain() {
        for (; used_ != 0; used_ &= used_ - 1) {
            const auto steps = static_cast<std::size_t>(std::countr_zero(used_));
            run_.run_even(&jobs_[steps * depth_], counts_[steps]);
        }
    }

private:
    const runner& run_;
    std::array<job, 5 * max_lanes> jobs_;
    std::array<std::uint8_t, 32> counts_{};
    std::size_t depth_; // Of each queue: a multiple of the width.
    std::size_t queues_;
    std::uint32_t used_ = 0;
    bool holds_secrets_ = false;
    bytes<2 * max_lanes_state> states_; // A long job leaves under a block, so for queues 0 and 1.
};

// Long jobs, each in a lane.
class lane_set {
public:
    lane_set(const runner& run, waiting_room& finishing) : run_{run}, finishing_{finishing} {}

    lane_set(const lane_set&) = delete;
    lane_set& operator=(const lane_set&) = delete;

    ~lane_set() {
        if (run_.shape().keyed && slots_used_ > 0) {
            wipe(std::span{states_}.first(slots_used_ * run_.shape().state_size));
        }
    }

    void add(const job& next) {
        jobs_[live_] = next;
        if (run_.work().goal == phase::finish) {
            if (live_ == slots_used_) {
                slots_[live_] = &states_[slots_used_++ * run_.shape().state_size];
            }
            digests_[live_] = std::exchange(jobs_[live_].out, slots_[live_]);
        }
        if (++live_ == run_.width()) {
            advance();
        }
    }

    void drain() {
        while (live_ > 0) {
            advance();
        }
    }

private:
    // Runs until one lane has no whole block left.
    void advance() {
        const kernel& chosen = run_.kernel_for(live_);
        const std::size_t busy = std::min(chosen.lanes, live_);
        const std::size_t block_size = run_.shape().block_size;
        std::size_t size = jobs_[0].size;
        for (std::size_t lane = 1; lane < busy; ++lane) {
            size = std::min(size, jobs_[lane].size);
        }
        size &= ~(block_size - 1);
        std::fill(&jobs_[busy - 1] + 1, &jobs_[chosen.lanes - 1] + 1, jobs_[0]);
        chosen.absorb(jobs_.data(), size);

        for (std::size_t lane = busy; lane-- > 0;) {
            job& current = jobs_[lane];
            current.state = current.out;
            current.data += size;
            current.size -= size;
            current.offset += size;
            if (current.size < block_size) {
                retire(lane);
            }
        }
    }

    void retire(std::size_t lane) {
        --live_;
        if (run_.work().goal == phase::finish) {
            jobs_[lane].out = std::exchange(digests_[lane], digests_[live_]);
            finishing_.add_with_state(jobs_[lane]);
            std::swap(slots_[lane], slots_[live_]);
        }
        jobs_[lane] = jobs_[live_];
    }

    const runner& run_;
    waiting_room& finishing_;
    std::size_t live_ = 0;
    std::size_t slots_used_ = 0;
    std::array<job, max_lanes> jobs_;
    std::array<std::byte*, max_lanes> digests_;
    std::array<std::byte*, max_lanes> slots_; // Where each lane keeps its state, in `states_`.
    bytes<max_lanes_state> states_;
};

HASHLANES_NOINLINE void run_ragged(const runner& run) {
    const batch& work = run.work();
    waiting_room short_jobs{run};
    lane_set long_jobs{run, short_jobs};

    // A long message that starts last leaves the other lanes idle, so the longest go first. A few
    // passes by size do nearly as well as sorting, without the memory.
    const std::uint64_t harmless =
        std::max<std::uint64_t>(work.sizes.total / (32 * run.width()), 32 * run.shape().block_size);
    for (std::size_t upper = work.sizes.longest, lower = upper; lower > 0; upper = lower - 1) {
        lower = upper > harmless && work.sizes.count > run.width() ? upper / 4 : 0;
        run.for_each_window(1, [&](const job* jobs, std::size_t count) {
            for (const job& next : std::span{jobs, count}) {
                if (next.size < lower || next.size > upper ||
                    (next.size == 0 && work.goal == phase::absorb)) {
                    continue;
                }
                if (const std::size_t steps = run.steps(next.size); short_jobs.takes(steps)) {
                    short_jobs.add(next, steps);
                } else {
                    long_jobs.add(next);
                }
            }
        });
    }
    long_jobs.drain();
    short_jobs.drain();
}

} // namespace

void schedule(const batch& work) noexcept {
    const runner run{work};
    if (run.steps(work.sizes.shortest) == run.steps(work.sizes.longest)) {
        // Short messages share cache lines with their neighbours, and are best taken in order.
        const std::size_t ways = work.sizes.shortest >= 512 ? run.width() : 1;
        run.for_each_window(ways,
                            [&](const job* jobs, std::size_t count) { run.run_even(jobs, count); });
    } else {
        run_ragged(run);
    }
}

} // namespace hashlanes::detail
