#pragma once

#include "sum/methods/text.hpp"
#include "sum/os/system.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sum {

using supply = hashlanes::file_feed::supply;

// Splits a manifest or a list of names into records as its bytes arrive, in bounded memory.
// Byte order marks and the CR of a CRLF are dropped, and UTF-16 comes out as UTF-8.
class record_reader {
public:
    static constexpr std::size_t longest_record = 1 << 20;

    enum class trouble : std::uint8_t {
        none,
        cannot_open,
        cannot_read,
        too_long,
        stray_nul,
        bad_utf16
    };

    // "-" is standard input. Without a `terminator`, the first NUL or LF is it.
    record_reader(std::string path, std::optional<char> terminator)
        : path_{std::move(path)}, given_terminator_{terminator}, terminator_{terminator} {}

    // Unless `may_wait`, these say `not_yet` rather than wait for another process.
    supply open(bool may_wait);
    // The record lasts until the next call. Any trouble ends the input.
    supply next(std::string_view& record, bool may_wait);

    [[nodiscard]] bool can_rewind() const { return origin_.has_value(); }
    void rewind();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool is_standard_input() const { return path_ == "-"; }
    [[nodiscard]] bool ends_in_nul() const { return terminator_ == '\0'; }
    [[nodiscard]] std::uint64_t number() const { return number_; }
    [[nodiscard]] trouble problem() const { return problem_; }

    // A message on `problem()`, and the record that it is about, or 0 if the file is unreadable.
    [[nodiscard]] std::uint64_t trouble_line() const {
        return problem_ == trouble::cannot_open || problem_ == trouble::cannot_read ? 0 : number_;
    }
    [[nodiscard]] std::string complaint(std::string_view nul_option) const;

private:
    supply refill(bool may_wait);
    supply fail(trouble why, int error = 0);
    std::size_t find_terminator();
    supply cut_record(std::size_t end, std::string_view& record);

    std::string path_;
    std::optional<char> given_terminator_;
    std::optional<char> terminator_;
    std::optional<os::file> file_;
    std::optional<encoding> encoding_;
    std::optional<std::uint64_t> origin_; // Of a regular file.
    bool at_end_ = false;

    std::string buffer_;
    std::size_t start_ = 0;    // Of the next record.
    std::size_t searched_ = 0; // No terminator lies between `start_` and here.
    std::string decoded_;
    std::uint64_t number_ = 0;
    trouble problem_ = trouble::none;
    int error_ = 0;
};

} // namespace sum
