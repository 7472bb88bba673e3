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
};

// Applies the rules that span lines, and turns a manifest into tasks: one for each entry, and one
// for each message, so that messages keep their place among the results.
class scanner {
public:
    // What a task's `label` holds, beside the line number.
    static constexpr std::uint64_t short_entry = std::uint64_t{1} << 63;
    static constexpr std::uint64_t guessed_by_length = std::uint64_t{1} << 62;
    static constexpr std::uint64_t line_number = guessed_by_length - 1;

    // `usual` is shared by all manifests of a run, as in GNU's tools.
    scanner(std::string path, const options& given, selection& choice, separator& usual,
            console& out);

    supply next(task& made, bool may_wait);

    [[nodiscard]] const scan_summary& summary() const { return summary_; }

private:
    void take(std::string_view line);
    void take_signed_or_plain(parsed_line parsed, std::string_view line);
    void take_entry(parsed_line parsed);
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

// GNU's "WARNING: 2 lines are improperly formatted", unless the count is zero.
void warn_of(console& out, std::uint64_t count, std::string_view one, std::string_view several);

// The message for a short entry that is not the file's MD5 or SHA-1 either.
std::string cut_digest_complaint(const task& entry, std::string_view manifest,
                                 const method& wanted);

} // namespace sum
