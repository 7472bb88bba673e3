#include "sum/manifest/records.hpp"

#include "sum/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sum {

bool may_block(const std::string& path) {
    os::file_info info;
    return path == "-" || (os::inspect(path, info) == 0 && info.type == os::kind::other);
}

supply record_reader::next(std::string_view& record, bool may_wait) {
    if (problem_ != trouble::none) {
        return supply::exhausted;
    }
    if (const supply opened = file_ ? supply::ready : open(may_wait); opened != supply::ready) {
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
    os::file opened;
    if (is_standard_input()) {
        opened = os::file::standard_input();
    } else if (!may_wait && may_block(path_)) {
        return supply::not_yet;
    } else if (const int error = opened.open(path_); error != 0) {
        return fail(trouble::cannot_open, error);
    }
    os::file_info info;
    is_regular_ = opened.inspect(info) == 0 && info.type != os::kind::other;
    file_ = std::move(opened);
    return supply::ready;
}

supply record_reader::refill(bool may_wait) {
    if (!file_ || (!may_wait && !is_regular_ && file_->read_would_wait())) {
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
        if (!text || has_hex_run(record, 32)) { // Appended bytes would pass for Chinese prose.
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

std::string record_reader::shown_name() const {
    return shell_quoted(is_standard_input() ? "standard input" : path_);
}

std::string record_reader::complaint(std::string_view nul_option) const {
    const std::string place = fmt::format("{}: {}: ", shown_name(), number_);
    switch (problem_) {
    case trouble::too_long:
        return place + "the line is longer than 1 MiB";
    case trouble::stray_nul:
        return fmt::format("{}the line holds a NUL; if records end in NUL, use {}", place,
                           nul_option);
    case trouble::bad_utf16:
        return place + "the line is not valid UTF-16, as the start of the file is";
    case trouble::cannot_read:
        return shown_name() + ": read error";
    default:
        return shown_name() + ": " + error_text(error_);
    }
}

} // namespace sum
