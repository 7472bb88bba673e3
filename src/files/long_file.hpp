#pragma once

#include "files/digest_set.hpp"
#include "files/reader.hpp"
#include "files/window.hpp"

#include <atomic>
#include <memory>

namespace hashlanes::files {

// A file that takes more than one read. Its ranges may be on different threads.
class long_file {
public:
    long_file(slot& owner, reader source);

    [[nodiscard]] slot& owner() const { return *owner_; }
    [[nodiscard]] reader& source() { return source_; }
    [[nodiscard]] digest_set& digests() { return *digests_; }

    // Guarded by the pool.
    [[nodiscard]] bool has_unclaimed_range() const { return claimed_ < digests_->range_count(); }
    [[nodiscard]] range claim_range() { return digests_->open_range(claimed_++); }

    // Once one range has failed, the others need not be read.
    void fail(std::error_code error);
    [[nodiscard]] bool has_failed() const { return failed_; }

    enum class next_step : std::uint8_t { other_ranges, read_again, finished };
    // `reached` is where reading stopped. The last range to end writes the owner's outcome.
    next_step end_range(range& done, std::uint64_t reached);

private:
    next_step conclude(std::uint64_t size);
    void begin_pass(std::optional<std::uint64_t> size);

    slot* owner_;
    reader source_;
    std::unique_ptr<digest_set> digests_;
    std::uint64_t claimed_ = 0;
    std::atomic<std::uint64_t> unfinished_{0};
    std::atomic<bool> failed_{false};
    bool is_second_pass_ = false;
};

// A range on its way through a lane.
struct stream {
    std::shared_ptr<long_file> file;
    range part;
    std::uint64_t offset = part.begin;
    std::uint64_t prepared = 0; // See `reader::read_cached`.
    bool ended = false;

    // As far as is known.
    [[nodiscard]] std::uint64_t remaining() const {
        const std::uint64_t last = std::min(part.end, file->source().size());
        return last - std::min(offset, last);
    }
};

} // namespace hashlanes::files
