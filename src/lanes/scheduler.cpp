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

// Parts of one buffer often lie a large power of two apart. In step, they would all prefetch into
// one set of the cache and evict each other's lines, so long ones start a few at a time.
constexpr std::size_t abreast = 4;
constexpr std::size_t stagger = max_block_size;
constexpr std::size_t crowd = 8; // As many ways as any cache has.
constexpr std::size_t worth_staggering = 256 << 10;

// Idle lanes repeat the first item.
template <class Item>
std::array<Item, max_lanes> filled_up(const Item* items, std::size_t count, std::size_t lanes) {
    std::array<Item, max_lanes> all;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        all[lane] = items[lane < count ? lane : 0];
    }
    return all;
}

// Counts an item's steps: its blocks, as `geometry::slack` rounds them. Items with equal steps may
// share a call. Blocks that run in lanes are a power of two long.
struct step_counter {
    std::size_t slack;
    int block_bits;

    std::size_t operator()(std::size_t size) const { return (size + slack) >> block_bits; }
};

// The kernels of one batch. Its items are jobs, or rows that go on from `start`.
class runner {
public:
    explicit runner(const batch& work, const common_start* start = nullptr)
        : work_{work}, start_{start}, widest_{kernel_for(work.sizes.count, work.sizes.mean())} {}

    [[nodiscard]] const batch& work() const { return work_; }
    [[nodiscard]] const geometry& shape() const { return work_.kernels->shape; }
    [[nodiscard]] std::size_t width() const { return width_; }

    [[nodiscard]] const kernel& kernel_for(std::size_t streams, std::size_t size) const {
        return batch_kernel(*work_.kernels, work_.pinned, streams, size);
    }

    [[nodiscard]] std::size_t steps(std::size_t size) const { return steps_(size); }
    [[nodiscard]] step_counter steps() const { return steps_; }

    [[nodiscard]] static job job_of(const job& item) { return item; }
    [[nodiscard]] job job_of(const row& item) const { return row_jobs{start_, &item}[0]; }

    // Calls `visit(items, count)` on the whole batch, a multiple of the width at a time. Neighbours
    // often follow each other in memory. Short ones share cache lines, and are taken in order. Long
    // ones are dealt so that each starts as the one before it ends, whose prefetching has reached
    // it. Out of line, the loop in `visit` has the registers to itself.
    template <class Item, class Visit>
    HASHLANES_NOINLINE void for_each_window(item_source<Item> source, const Visit& visit) const {
        const std::size_t ways = work_.sizes.mean() >= 512 ? width_ : 1;
        std::array<Item, 2 * max_lanes> window;
        for (std::size_t first = 0, count = 0; first < work_.sizes.count; first += count) {
            count = work_.sizes.count - first;
            count = count <= window.size() ? count : window.size() / width_ * width_;
            const std::size_t each = ways == 1 ? 0 : count / ways;
            for (std::size_t way = 0; way < ways && each > 0; ++way) {
                source.describe(source.items, first + way * each, each, &window[way], ways);
            }
            const std::size_t dealt = each * ways;
            source.describe(source.items, first + dealt, count - dealt, window.data() + dealt, 1);
            visit(window.data(), count);
        }
    }

    // Runs items of equal steps to their end. Full sets go to the kernel chosen for the whole
    // batch.
    template <class Item>
    void run_even(const Item* items, std::size_t count) const {
        while (count > 0) {
            const kernel& chosen = count % width_ == 0 ? widest_ : kernel_for(count, items->size);
            if (count < chosen.lanes) {
                return call(chosen, filled_up(items, count, chosen.lanes).data(), chosen.lanes);
            }
            const std::size_t full = count - count % chosen.lanes;
            call(chosen, items, full);
            items += full;
            count -= full;
        }
    }

private:
    void call(const kernel& chosen, const job* jobs, std::size_t count) const {
        if (work_.goal == phase::finish) {
            return chosen.finish_jobs(jobs, count);
        }
        for (std::size_t first = 0; first < count; first += chosen.lanes) {
            chosen.absorb(jobs + first, jobs->size);
        }
    }

    void call(const kernel& chosen, const row* rows, std::size_t count) const {
        chosen.finish_rows({start_, rows}, count);
    }

    const batch& work_;
    const common_start* start_;
    const kernel& widest_;
    std::size_t width_ = widest_.lanes;
    step_counter steps_{work_.goal == phase::finish ? shape().slack : 0,
                        std::countr_zero(shape().block_size)};
};

// Items of few steps, waiting for enough of the same length to fill the lanes.
template <class Item, std::size_t Capacity>
class waiting_room {
public:
    waiting_room(const runner& run, std::size_t least_depth, std::size_t seats = Capacity)
        : run_{run}, depth_{std::max<std::size_t>(least_depth / run.width(), 1) * run.width()},
          queues_{std::min(std::min(seats, Capacity) / depth_, free_.size())} {
        for (std::size_t steps = 0; steps < queues_; ++steps) {
            free_[steps] = front(steps);
            ends_[steps] = front(steps + 1);
        }
    }

    [[nodiscard]] std::size_t queues() const { return queues_; }
    [[nodiscard]] std::size_t depth() const { return depth_; }
    [[nodiscard]] std::size_t next_seat(std::size_t steps) const {
        return static_cast<std::size_t>(free_[steps] - items_.data());
    }

    void add(const Item& waiting, std::size_t steps) {
        Item* const seat = free_[steps];
        *seat = waiting;
        free_[steps] = seat + 1;
        if (seat + 1 == ends_[steps]) [[unlikely]] {
            run_queue(steps);
        }
    }

    void drain() {
        for (std::size_t steps = 0; steps < queues_; ++steps) {
            run_queue(steps);
        }
    }

private:
    Item* front(std::size_t steps) { return items_.data() + steps * depth_; }

    void run_queue(std::size_t steps) {
        const Item* const end = std::exchange(free_[steps], front(steps));
        run_.run_even(front(steps), static_cast<std::size_t>(end - front(steps)));
    }

    alignas(64) std::array<Item, Capacity> items_;
    std::array<Item*, 16> free_;
    std::array<Item*, 16> ends_;
    const runner& run_;
    std::size_t depth_; // Of each queue: a multiple of the width.
    std::size_t queues_;
};

// The last bytes of long messages, whose states were in lanes that are about to be reused.
class last_bytes {
public:
    explicit last_bytes(const runner& run)
        : waiting_{run, queue_depth, sizeof(states_) / run.shape().state_size}, run_{run} {}

    last_bytes(const last_bytes&) = delete;
    last_bytes& operator=(const last_bytes&) = delete;

    ~last_bytes() {
        if (holds_secrets_) {
            wipe(std::span{states_}.first(waiting_.queues() * waiting_.depth() *
                                          run_.shape().state_size));
        }
    }

    // `add` takes jobs shorter than this. The higher the limit, the less often the lanes stop.
    [[nodiscard]] std::size_t limit() const {
        return (waiting_.queues() - 1) * run_.shape().block_size;
    }

    void add(job rest) {
        const std::size_t steps = run_.steps(rest.size);
        const std::size_t size = run_.shape().state_size;
        std::byte* const copy = &states_[waiting_.next_seat(steps) * size];
        std::memcpy(copy, rest.state, size);
        rest.state = copy;
        holds_secrets_ = run_.shape().keyed;
        waiting_.add(rest, steps);
    }

    void drain() { waiting_.drain(); }

private:
    waiting_room<job, 4 * max_lanes> waiting_;
    const runner& run_;
    bool holds_secrets_ = false;
    // Room for two queues at least, since less than a block may be 0 steps or 1.
    bytes<2 * max_lanes_state> states_;
};

// Long jobs, each in a lane.
class lane_set {
public:
    explicit lane_set(const runner& run) : finishing_{run}, run_{run} {}

    lane_set(const lane_set&) = delete;
    lane_set& operator=(const lane_set&) = delete;

    ~lane_set() {
        if (run_.shape().keyed && slots_used_ > 0) {
            wipe(std::span{states_}.first(slots_used_ * run_.shape().state_size));
        }
    }

    void add(const job& next) {
        jobs_[live_] = next;
        shortest_ = std::min(shortest_, next.size);
        // Kernels prefetch only what lies further on.
        for (std::size_t at = 0; at < std::min<std::size_t>(next.size, 512); at += 64) {
            HASHLANES_PREFETCH(next.data + at);
        }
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
        finishing_.drain();
    }

private:
    // Runs until the shortest job has no whole block left, and retires all that are near their end.
    void advance() {
        const kernel& chosen = run_.kernel_for(live_, SIZE_MAX);
        const std::size_t busy = std::min(chosen.lanes, live_);
        std::size_t size = busy == live_ ? shortest_ : shortest(0, busy);
        if (size >= worth_staggering && crowded(busy)) {
            for (std::size_t ahead = abreast; ahead < busy; ahead += abreast) {
                absorb(chosen, ahead, stagger);
            }
            size = shortest(0, busy);
        }
        std::uint64_t ended = absorb(chosen, busy, size & ~(run_.shape().block_size - 1));
        while (ended != 0) {
            const auto lane = static_cast<std::size_t>(63 - std::countl_zero(ended));
            ended ^= std::uint64_t{1} << lane;
            retire(lane);
        }
    }

    [[nodiscard]] std::size_t shortest(std::size_t first, std::size_t end) const {
        std::size_t size = SIZE_MAX;
        for (std::size_t lane = first; lane < end; ++lane) {
            size = std::min(size, jobs_[lane].size);
        }
        return size;
    }

    [[nodiscard]] bool crowded(std::size_t busy) const {
        const auto place = [](const job& each) {
            return reinterpret_cast<std::uintptr_t>(each.data) % 16384 / stagger;
        };
        return std::ranges::count(std::span{jobs_}.first(busy), place(jobs_[0]), place) >
               std::ptrdiff_t{crowd};
    }

    // Advances the first `busy` lanes, and gives a bit for each that has reached its last bytes. It
    // has no branch on a lane's size, which could not be predicted.
    std::uint64_t absorb(const kernel& chosen, std::size_t busy, std::size_t size) {
        if (busy == chosen.lanes) {
            chosen.absorb(jobs_.data(), size);
        } else {
            chosen.absorb(filled_up(jobs_.data(), busy, chosen.lanes).data(), size);
        }
        const std::size_t limit = limit_;
        std::size_t least_spare = SIZE_MAX - limit;
        std::uint64_t ended = 0;
        for (std::size_t lane = busy; lane-- > 0;) {
            job& current = jobs_[lane];
            current.state = current.out;
            current.data += size;
            current.size -= size;
            current.offset += size;
            ended = 2 * ended + (current.size < limit ? 1 : 0);
            least_spare = std::min(least_spare, current.size - limit); // Huge if it has ended.
        }
        shortest_ = std::min(least_spare + limit, shortest(busy, live_));
        return ended;
    }

    void retire(std::size_t lane) {
        --live_;
        if (run_.work().goal == phase::finish) {
            jobs_[lane].out = std::exchange(digests_[lane], digests_[live_]);
            finishing_.add(jobs_[lane]);
            std::swap(slots_[lane], slots_[live_]);
        }
        jobs_[lane] = jobs_[live_];
    }

    last_bytes finishing_;
    const runner& run_;
    std::size_t limit_ =
        run_.work().goal == phase::finish ? finishing_.limit() : run_.shape().block_size;
    std::size_t live_ = 0;
    std::size_t shortest_ = SIZE_MAX; // Of the live jobs.
    std::size_t slots_used_ = 0;
    std::array<job, max_lanes> jobs_;
    std::array<std::byte*, max_lanes> digests_;
    std::array<std::byte*, max_lanes> slots_; // Where each lane keeps its state, in `states_`.
    bytes<max_lanes_state> states_;
};

template <class Item>
HASHLANES_NOINLINE void run_ragged(const runner& run, item_source<Item> source) {
    const batch& work = run.work();
    // The fewer lengths there are, the longer each queue can grow before it runs.
    constexpr std::size_t seats = 4 * max_lanes * sizeof(job) / sizeof(Item);
    const std::size_t depth =
        std::max(seats / (run.steps(work.sizes.longest) + 1), 3 * queue_depth);
    waiting_room<Item, seats> short_items{run, depth};
    lane_set long_jobs{run};

    // A long message that starts last leaves the other lanes idle, so the longest go first. A few
    // passes by size do nearly as well as sorting, without the memory.
    const std::uint64_t harmless =
        std::max<std::uint64_t>(work.sizes.total / (32 * run.width()), 32 * run.shape().block_size);
    const std::size_t least = work.goal == phase::absorb ? 1 : 0;
    for (std::size_t upper = work.sizes.longest, lower = upper; lower > least; upper = lower - 1) {
        lower = upper > harmless && work.sizes.count > run.width() ? upper / 4 : least;
        run.for_each_window(source, [&](const Item* items, std::size_t count) {
            // Copies, which no store to a queue can change, stay in registers.
            const step_counter steps_of = run.steps();
            const std::size_t queues = short_items.queues();
            const std::size_t from = lower;
            const std::size_t range = upper - lower;
            for (const Item& next : std::span{items, count}) {
                if (next.size - from > range) {
                    continue;
                }
                if (const std::size_t steps = steps_of(next.size); steps < queues) [[likely]] {
                    short_items.add(next, steps);
                } else {
                    long_jobs.add(run.job_of(next));
                }
            }
        });
    }
    long_jobs.drain();
    short_items.drain();
}

template <class Item>
void run_all(const runner& run, item_source<Item> source) {
    const extent& sizes = run.work().sizes;
    const bool uneven = run.width() > 1 && run.steps(sizes.shortest) != run.steps(sizes.longest);
    if (uneven || (run.width() > crowd && sizes.shortest >= worth_staggering)) {
        return run_ragged(run, source);
    }
    run.for_each_window(source,
                        [&](const Item* items, std::size_t count) { run.run_even(items, count); });
}

} // namespace

void schedule(const batch& work, item_source<job> jobs) noexcept { run_all(runner{work}, jobs); }

void schedule(const batch& work, const common_start& start, item_source<row> rows) noexcept {
    run_all(runner{work, &start}, rows);
}

} // namespace hashlanes::detail
