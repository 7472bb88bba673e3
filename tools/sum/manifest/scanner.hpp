#pragma once

#include "sum/engine/engine.hpp"
#include "sum/manifest/armour.hpp"
#include "sum/manifest/line.hpp"
#include "sum/manifest/records.hpp"
#include "sum/options.hpp"

#include <deque>
#include <optional>
#include <string>

namespace sum {

// What reading a manifest has shown, apart from its entries.
struct scan_summary {
    std::string name; // For messages.
    std::uint64_t entries = 0;
    std::uint64_t malformed = 0;
    bool failed = false;     // A line may have been an entry, and was not checked.
    bool unreadable = false; // Its message has been given; no summary follows.

    [[nodiscard]] bool passes(bool strict) const { return !failed && !(strict && malformed > 0); }
};

// Applies the rules that span lines, and turns a manifest into tasks: one for each entry, and one
// for each message, so that messages keep their place among the results.
class scanner {
public:
    // `usual` is shared by all manifests of a run, as in GNU's tools.
    scanner(std::string path, const options& given, selection& choice, separator& usual,
            console& out);

    supply next(task& made, bool may_wait);

    [[nodiscard]] const scan_summary& summary() const { return summary_; }

private:
    void take(std::string_view line);
    void take_signed_or_plain(parsed_line parsed, std::string_view line);
    void take_entry(parsed_line parsed);
    [[nodiscard]] bool holds_lines(std::string_view text) const;
    void finish();
    void check_beside_manifest(parsed_line bare);

    void say(std::string text);
    void skip_line();
    void reject_line(std::uint64_t number, std::string_view reason);

    record_reader reader_;
    const options& given_;
    selection& choice_;
    separator& usual_;
    console& out_;

    armour armour_;
    scan_summary summary_;
    std::deque<task> ready_;
    std::optional<parsed_line> first_bare_digest_;
    std::uint64_t bare_digest_line_ = 0;
    bool saw_windows_report_ = false;
    bool finished_ = false;
};

} // namespace sum
