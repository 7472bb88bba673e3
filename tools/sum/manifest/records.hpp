#pragma once

#include "sum/engine/engine.hpp"
#include "sum/os/os.hpp"
#include "sum/text.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sum {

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
        : path_{std::move(path)}, terminator_{terminator} {}

    // The record lasts until the next call. Any trouble ends the input.
    supply next(std::string_view& record, bool may_wait);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool is_standard_input() const { return path_ == "-"; }
    [[nodiscard]] bool ends_in_nul() const { return terminator_ == '\0'; }
    [[nodiscard]] std::uint64_t number() const { return number_; }
    [[nodiscard]] trouble problem() const { return problem_; }

    // The name for messages, and a message on `problem()`.
    [[nodiscard]] std::string shown_name() const;
    [[nodiscard]] std::string complaint(std::string_view nul_option) const;

private:
    supply open(bool may_wait);
    supply refill(bool may_wait);
    supply fail(trouble why, int error = 0);
    std::size_t find_terminator();
    supply cut_record(std::size_t end, std::string_view& record);

    std::string path_;
    std::optional<char> terminator_;
    std::optional<os::file> file_;
    std::optional<encoding> encoding_;
    bool is_regular_ = false;
    bool at_end_ = false;

    std::string buffer_;
    std::size_t start_ = 0;    // Of the next record.
    std::size_t searched_ = 0; // No terminator lies between `start_` and here.
    std::string decoded_;
    std::uint64_t number_ = 0;
    trouble problem_ = trouble::none;
    int error_ = 0;
};

// Whether opening or reading it could wait for another process.
bool may_block(const std::string& path);

} // namespace sum
