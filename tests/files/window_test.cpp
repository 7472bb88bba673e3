// The window and the throttle are state machines, so these need no threads and no files.

#include "support/catch.hpp"
#include "support/random.hpp"

#include "files/throttle.hpp"
#include "files/window.hpp"

namespace {

using hashlanes::files::slot;
using hashlanes::files::throttle;
using hashlanes::files::window;

// Plays any number of workers on a list of files, in a random order of steps. Reading a pipe
// changes the world, and each file notes the world in which it was read.
class simulation {
public:
    simulation(std::uint64_t seed, std::size_t byte_limit) : random_{seed}, window_{byte_limit} {
        for (std::size_t i = 0; i < 200; ++i) {
            kinds_ += "ffffffffffpd"[random_.below(seed % 3 == 0 ? 10 : 12)];
        }
    }

    void run() {
        for (std::size_t steps = 0; delivered_ < kinds_.size(); ++steps) {
            REQUIRE(steps < 1'000'000);
            switch (random_.below(5)) {
            case 0:
                push();
                break;
            case 1:
                claim();
                break;
            case 2:
                deliver();
                break;
            default:
                end_a_claim();
            }
        }
        CHECK(window_.empty());
    }

private:
    void push() {
        if (pushed_ < kinds_.size() && window_.room() > 0) {
            window_.push(
                {.path = std::to_string(pushed_), .descriptor = kinds_[pushed_] == 'd' ? 0 : -1});
            ++pushed_;
        }
    }

    void claim() {
        if (window_.turn_has_come()) {
            slot& pipe = window_.claim_turn();
            REQUIRE((claims_.empty() && pipe.index == delivered_ && kinds_[pipe.index] != 'f'));
            pipe.found.stamp.size = world_++;
            window_.finish(pipe);
        } else if (window_.claimable() > 0) {
            slot& next = window_.claim();
            REQUIRE((kinds_[next.index] != 'd' && std::ranges::count(claims_, &next) == 0));
            next.found.stamp.size = world_;
            claims_.push_back(&next);
        }
    }

    void end_a_claim() {
        if (claims_.empty()) {
            return;
        }
        std::swap(claims_[random_.below(claims_.size())], claims_.back());
        slot& claimed = *claims_.back();
        claims_.pop_back();
        if (random_.below(4) == 0) {
            window_.give_back(claimed);
        } else {
            kinds_[claimed.index] == 'p' ? window_.make_barrier(claimed) : window_.finish(claimed);
        }
    }

    void deliver() {
        std::vector<const slot*> ready;
        window_.collect_deliverable(ready);
        for (const slot* each : ready) {
            REQUIRE(each->result().path == std::to_string(delivered_));
            REQUIRE(each->result().size == pipes_delivered_);
            pipes_delivered_ += kinds_[delivered_++] != 'f' ? 1U : 0U;
        }
        window_.pop(ready.size());
    }

    test::random random_;
    window window_;
    std::string kinds_; // A file, a pipe that looks like one until it is claimed, or a descriptor.
    std::vector<slot*> claims_;
    std::size_t pushed_ = 0;
    std::size_t delivered_ = 0;
    std::uint64_t world_ = 0;
    std::uint64_t pipes_delivered_ = 0;
};

// The most usual number of scouts, on storage that answers `depth` requests at once in 2 ms.
std::size_t scouts_for(throttle& governor, throttle::clock::time_point& now, std::size_t depth,
                       bool is_slow) {
    std::vector<std::size_t> seen;
    for (int round = 0; round < 400; ++round) {
        const std::size_t files = std::min(governor.scouts() + 2, depth);
        governor.note(files, is_slow ? files : 0, now += std::chrono::milliseconds{2});
        seen.push_back(governor.scouts());
    }
    std::ranges::sort(seen);
    return seen[seen.size() / 2];
}

} // namespace

TEST_CASE("results leave the window in order, each read between the pipes around it") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        simulation{seed, seed % 2 == 0 ? std::size_t{4000} : std::size_t{1} << 20}.run();
    }
}

TEST_CASE("a window fills behind an unfinished file, and has room again after it") {
    window limited{100'000};
    std::size_t count = 0;
    for (; limited.room() > 0; ++count) {
        limited.push({.path = std::string(100, 'a')});
    }
    CHECK((count > 100 && count < 500));
    slot& first = limited.claim();
    while (limited.claimable() > 0) {
        limited.finish(limited.claim());
    }
    std::vector<const slot*> ready;
    limited.collect_deliverable(ready);
    CHECK(ready.empty());
    limited.finish(first);
    limited.collect_deliverable(ready);
    REQUIRE(ready.size() == count);
    limited.pop(count);
    CHECK(limited.room() == 100'000);
}

TEST_CASE("scouts are added while they raise the rate, and go when storage is quick") {
    throttle::clock::time_point now{};
    throttle governor{now};
    CHECK(scouts_for(governor, now, 1000, false) == 0);
    CHECK(scouts_for(governor, now, 1000, true) == throttle::most_scouts);
    CHECK(scouts_for(governor, now, 1000, false) == 0);
    CHECK(scouts_for(governor, now, 30, true) == 33);

    throttle for_one_spindle{now};
    CHECK(scouts_for(for_one_spindle, now, 1, true) == 11);
}
