#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace hashlanes::files {

// Decides how many scouts there should be: threads beyond one for each CPU, whose job is to wait
// for storage. While files are slow to answer it tries more of them, and keeps those if the rate
// has risen.
class throttle {
public:
    using clock = std::chrono::steady_clock;
    static constexpr std::size_t most_scouts = 96;

    explicit throttle(clock::time_point now) : start_{now} {}

    [[nodiscard]] std::size_t scouts() const { return scouts_; }

    void note(std::size_t files, std::size_t slow_files, clock::time_point now) {
        files_ += files;
        slow_files_ += slow_files;
        // Too little to judge this many threads by.
        if (files_ < std::max<std::size_t>(2 * scouts_, 2) ||
            (scouts_ != 0 && now - start_ < std::chrono::milliseconds{8})) {
            return;
        }
        const std::chrono::duration<double> taken = now - start_ + clock::duration{1};
        judge(static_cast<double>(files_) / taken.count(),
              slow_files_ >= 2 && 4 * slow_files_ >= files_);
        start_ = now;
        files_ = slow_files_ = 0;
    }

private:
    void judge(double rate, bool is_slow) {
        if (!is_slow) {
            scouts_ = proven_ = scouts_ / 2;
            rest_ = 0;
        } else if (scouts_ > proven_ && proven_ != 0 && rate < 1.25 * proven_rate_) {
            scouts_ = proven_;
            rest_ = 32;
        } else if (rest_ > 0) {
            --rest_;
        } else {
            proven_ = scouts_;
            proven_rate_ = rate;
            scouts_ = std::clamp<std::size_t>(3 * scouts_, most_scouts / 9 + 1, most_scouts);
        }
    }

    std::size_t scouts_ = 0;
    std::size_t proven_ = 0; // Any beyond these are on trial.
    double proven_rate_ = 0;
    std::size_t rest_ = 0; // Periods until the next trial.

    clock::time_point start_;
    std::size_t files_ = 0;
    std::size_t slow_files_ = 0;
};

} // namespace hashlanes::files
