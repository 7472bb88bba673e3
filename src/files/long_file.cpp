#include "files/long_file.hpp"

namespace hashlanes::files {

long_file::long_file(slot& owner, reader source) : owner_{&owner}, source_{std::move(source)} {
    let_writes_end(source_.file(), source_.baseline());
    begin_pass(source_.size() != 0 ? std::optional{source_.size()} : std::nullopt);
}

void long_file::begin_pass(std::optional<std::uint64_t> size) {
    digests_ = std::make_unique<digest_set>(owner_->plans(), size, is_second_pass_);
    claimed_ = 0;
    unfinished_ = digests_->range_count();
}

void long_file::fail(std::error_code error) {
    if (!failed_.exchange(true)) {
        owner_->found.error = error;
    }
}

long_file::next_step long_file::end_range(range& done, std::uint64_t reached) {
    const bool is_one_of_many = digests_->range_count() > 1;
    if (is_one_of_many && reached != done.end) {
        fail(file_errc::changed);
    }
    if (!failed_) {
        digests_->close_range(done);
    }
    if (--unfinished_ != 0) {
        return next_step::other_ranges;
    }
    if (failed_) {
        return next_step::finished;
    }
    const std::uint64_t planned = is_second_pass_ ? owner_->found.stamp.size : source_.size();
    return conclude(is_one_of_many || done.tracks.empty() ? planned : reached);
}

// A file that has perhaps been rewritten is good if it still starts with what was read.
long_file::next_step long_file::conclude(std::uint64_t size) {
    outcome& found = owner_->found;
    const change seen = is_second_pass_ ? change::none : source_.changes(size);
    if (seen == change::damaged || (is_second_pass_ && digests_->digests(size) != found.digests)) {
        fail(file_errc::changed);
        return next_step::finished;
    }
    found.digests = digests_->digests(size);
    found.stamp.size = size;
    if (seen == change::perhaps) {
        is_second_pass_ = true;
        begin_pass(size);
        return next_step::read_again;
    }
    source_.leave_at(size);
    return next_step::finished;
}

} // namespace hashlanes::files
