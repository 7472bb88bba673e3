#include "sum/manifest/records.hpp"

#include "sum/manifest/signs.hpp"

#include <algorithm>
#include <system_error>

namespace sum {

supply record_reader::next(std::string_view& record, bool may_wait) {
    if (const supply opened = open(may_wait); opened != supply::ready) {
        return opened;
    }
    for (;;) {
        if (!encoding_ && (buffer_.size() >= 2 || at_end_)) {
            encoding_ = ends_in_nul() ? encoding::bytes : encoding_of(buffer_);
        }
        const std::size_t end = encoding_ ? find_terminator() : std::string::npos;
        if (std::min(end, buffer_.size()) - start_ > longest_record) {
            ++number_;
            return fail(trouble::too_long);
        }
        if (end != std::string::npos || (at_end_ && start_ < buffer_.size())) {
            return cut_record(std::min(end, buffer_.size()), record);
        }
        if (const supply more = at_end_ ? supply::exhausted : refill(may_wait);
            more != supply::ready) {
            return more;
        }
    }
}

supply record_reader::open(bool may_wait) {
    if (file_ || problem_ != trouble::none) {
        return problem_ == trouble::none ? supply::ready : supply::exhausted;
    }
    os::file opened = os::standard_input();
    os::file_info info;
    // A pipe is read in its turn, like any input. So is standard input, which an entry may name.
    if (!may_wait &&
        (is_standard_input() || (os::inspect(path_, info) == 0 && info.type == os::kind::other))) {
        return supply::not_yet;
    }
    if (const int error = is_standard_input() ? 0 : opened.open(path_); error != 0) {
        return fail(trouble::cannot_open, error);
    }
    origin_ = os::identity_of(opened) ? std::optional{opened.position()} : std::nullopt;
    file_ = std::move(opened);
    return supply::ready;
}

void record_reader::rewind() {
    record_reader fresh{std::move(path_), given_terminator_};
    if (file_ && origin_) {
        file_->seek(*origin_);
    }
    fresh.file_ = std::move(file_);
    fresh.origin_ = origin_;
    *this = std::move(fresh);
}

supply record_reader::refill(bool may_wait) {
    if (!file_ || (!may_wait && !can_rewind() && os::read_would_wait(*file_))) {
        return supply::not_yet;
    }
    buffer_.erase(0, start_);
    searched_ -= std::exchange(start_, 0);
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + (number_ < 16 ? 4 << 10 : 64 << 10));
    const os::read_result got =
        file_->read(std::as_writable_bytes(std::span{buffer_}).subspan(kept));
    buffer_.resize(kept + got.size);
    at_end_ = got.size == 0;
    return got.error != 0 ? fail(trouble::cannot_read, got.error) : supply::ready;
}

supply record_reader::fail(trouble why, int error) {
    problem_ = why;
    error_ = error;
    return supply::exhausted;
}

std::size_t record_reader::find_terminator() {
    if (encoding_ == encoding::bytes && terminator_) {
        const std::size_t found = buffer_.find(*terminator_, searched_);
        searched_ = std::min(found, buffer_.size());
        return found;
    }
    const std::size_t unit = encoding_ == encoding::bytes ? 1 : 2;
    const std::size_t low = encoding_ == encoding::utf16_big ? 1 : 0;
    for (; searched_ + unit <= buffer_.size(); searched_ += unit) {
        const char c = buffer_[searched_ + low];
        if ((unit == 1 || buffer_[searched_ + 1 - low] == '\0') &&
            (terminator_ ? c == *terminator_ : c == '\n' || c == '\0')) {
            terminator_ = c;
            return searched_;
        }
    }
    return std::string::npos;
}

supply record_reader::cut_record(std::size_t end, std::string_view& record) {
    const encoding coded = encoding_.value_or(encoding::bytes);
    record = std::string_view{buffer_}.substr(start_, end - start_);
    start_ = searched_ = std::min(end + (coded == encoding::bytes ? 1 : 2), buffer_.size());
    ++number_;
    if (coded != encoding::bytes) {
        std::optional<std::string> text = utf16_to_utf8(record, coded);
        if (!text ||
            longest_hex_run(record) >= 32) { // Appended bytes would pass for Chinese prose.
            return fail(trouble::bad_utf16);
        }
        record = decoded_ = std::move(*text);
    }
    if (number_ == 1 && record.starts_with(utf8_bom) &&
        !(ends_in_nul() && coded == encoding::bytes)) {
        record.remove_prefix(utf8_bom.size());
    }
    if (!ends_in_nul()) {
        if (record.find('\0') != std::string_view::npos) {
            return fail(trouble::stray_nul);
        }
        record.remove_suffix(record.ends_with('\r') ? 1 : 0);
    }
    return supply::ready;
}

std::string record_reader::complaint(std::string_view nul_option) const {
    switch (problem_) {
    case trouble::too_long:
        return "the line is longer than 1 MiB";
    case trouble::stray_nul:
        return "the line holds a NUL; if records end in NUL, use " + std::string{nul_option};
    case trouble::bad_utf16:
        return "the line is not valid UTF-16, as the start of the file is";
    case trouble::cannot_read:
        return "read error";
    default:
        return std::generic_category().message(error_);
    }
}

} // namespace sum
