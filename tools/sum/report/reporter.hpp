#pragma once

#include "sum/report/console.hpp"
#include "sum/report/status.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace sum {

enum class verbosity : std::uint8_t { normal, quiet, status, warn };

struct tally {
    std::array<std::uint64_t, static_cast<std::size_t>(status::set_aside) + 1> counts{};

    std::uint64_t& operator[](status which) { return counts[static_cast<std::size_t>(which)]; }
    std::uint64_t operator[](status which) const { return counts[static_cast<std::size_t>(which)]; }
};

// Puts findings into words, as text or as JSON, and hides what the user asked to have hidden.
class reporter {
public:
    reporter(console& out, verbosity level, bool as_json)
        : out_{out}, level_{level}, as_json_{as_json} {}

    [[nodiscard]] bool is_json() const { return as_json_; }

    // --quiet hides whatever is not a fault, and --status everything but errors.
    void finding(status found, bool is_fault, std::string_view name, std::string_view from = {});
    void remark(std::string_view text, bool is_about_fault = true);
    void error(std::string_view text) { out_.message(text); }

    // GNU's "WARNING: 2 lines are improperly formatted", unless the count is zero.
    void warn_of(std::uint64_t count, std::string_view one, std::string_view several);
    // Counts from `first` to `last`. In text, only a comparison has a summary.
    void summary(const tally& found, status first, status last, bool passed);

private:
    [[nodiscard]] bool shows(bool is_fault) const {
        return level_ != verbosity::status && (is_fault || level_ != verbosity::quiet);
    }

    console& out_;
    verbosity level_;
    bool as_json_;
};

} // namespace sum
