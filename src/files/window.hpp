#pragma once

#include <hashlanes/files.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

namespace hashlanes::files {

struct outcome {
    std::error_code error;
    std::vector<any_digest> digests;
    std::vector<digest_plan> chosen_plans;
    file_stamp stamp;
    std::optional<file_identity> identity;
};

// A request on its way to its result. Whoever has claimed it may write the outcome.
struct slot {
    file_request request;
    std::size_t index = 0;
    outcome found{};
    bool is_read_ahead = false;
    bool finished = false;

    [[nodiscard]] std::span<const digest_plan> plans() const {
        return request.choose_plans ? found.chosen_plans : request.plans;
    }
    [[nodiscard]] file_result result() const;
    void start_over();
};

// The requests that have not been delivered. Any order of claiming and finishing gives results as
// if one file were read after another. It knows no threads: the pool guards it.
//
// A pipe, device or descriptor is a barrier. It is read when all before it is delivered, and
// all after it is read afterwards, since whoever feeds the pipe may be writing those files.
class window {
public:
    // Room for some 20,000 results to wait behind one huge file.
    explicit window(std::size_t byte_limit = 10 << 20) : byte_limit_{byte_limit} {}

    [[nodiscard]] bool empty() const { return slots_.empty(); }

    // How many bytes of `footprint` it takes now. The last request may overshoot.
    [[nodiscard]] std::size_t room() const;
    [[nodiscard]] static std::size_t footprint(const file_request& request);
    void push(file_request&& request);

    [[nodiscard]] std::size_t claimable() const;
    slot& claim(); // The oldest that is claimable.
    [[nodiscard]] bool turn_has_come() const;
    slot& claim_turn();

    // Each claim ends in one of these three.
    void finish(slot& claimed);
    void give_back(slot& claimed);
    void make_barrier(slot& claimed);

    // Whether work on it is wasted. This alone may be called without the guard.
    [[nodiscard]] bool is_behind_barrier(const slot& claimed) const {
        return claimed.index > barrier_.load(std::memory_order_relaxed);
    }

    // Finished slots leave in order. They do not move while others come and go.
    void collect_deliverable(std::vector<const slot*>& ready) const;
    void pop(std::size_t count);

private:
    static constexpr std::size_t no_barrier = SIZE_MAX;

    [[nodiscard]] std::size_t end() const { return first_ + slots_.size(); }
    void lift_barrier();

    std::deque<std::unique_ptr<slot>> slots_;
    std::vector<std::unique_ptr<slot>> spare_; // Their vectors need not be allocated again.
    std::size_t first_ = 0;                    // The index of the oldest slot.
    std::size_t unclaimed_ = 0;                // No slot from here on has been claimed.
    std::vector<std::size_t> given_back_;      // Descending, and none behind the barrier.
    std::size_t claims_ = 0;
    std::atomic<std::size_t> barrier_{no_barrier};
    std::size_t bytes_ = 0;
    std::size_t byte_limit_;
};

} // namespace hashlanes::files
