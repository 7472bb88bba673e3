#include "sum/manifest/scanner.hpp"
#include "sum/modes/modes.hpp"
#include "sum/modes/remarks.hpp"
#include "sum/names.hpp"

#include <fmt/format.h>

#include <cerrno>

namespace sum {
namespace {

// Judges and reports the entries of each manifest, in GNU's words.
class judge {
public:
    explicit judge(const invocation& run)
        : run_{run}, given_{run.given}, wanted_{run.choice.chosen()} {}

    [[nodiscard]] bool succeeded() const { return succeeded_; }

    void begin(std::string manifest) { tally_ = {std::move(manifest)}; }

    void take(const task& entry) {
        const outcome& result = entry.result;
        const bool is_missing = result.problem == fault::cannot_open && result.error == ENOENT;
        if (is_missing && entry.may_be_lines) {
            run_.out.message(
                fmt::format("{}: {}: records end in NUL here, yet this one may hold lines",
                            tally_.manifest, entry.index));
        } else if (is_missing && given_.ignore_missing) {
            return;
        }
        if (result.problem != fault::none) {
            ++tally_.unreadable;
            run_.out.message(entry.complaint());
            return print(entry, "FAILED open or read");
        }
        const bool matches = entry.how->matches(entry.expected, result.actual);

        if (!matches) {
            ++tally_.mismatched;
            print(entry, "FAILED");
        } else if (!entry.is_short) {
            ++tally_.matched;
            if (given_.report != verbosity::quiet) {
                print(entry, "OK");
            }
        }
        if (!matches && entry.is_short) {
            run_.out.message(fmt::format(
                "{}: {}: the digest is too short for {}, and is not the {} of {}", tally_.manifest,
                entry.index, wanted_.tag, entry.how->tag, shell_quoted(entry.name)));
        }
        if (entry.guessed_by_length) {
            ++(matches ? tally_.guesses_matched : tally_.guesses_mismatched);
        }
        if (entry.how->style != scheme::whole && given_.report != verbosity::status &&
            !(matches && given_.report == verbosity::quiet)) {
            if (const auto remark = part_size_remark(entry)) {
                run_.out.message(*remark);
            }
        }
    }

    void end(const scan_summary& scan) {
        succeeded_ = succeeded_ && tally_.matched > 0 && tally_.mismatched == 0 &&
                     tally_.unreadable == 0 && scan.passes(given_.strict);
        console& out = run_.out;
        if (!require_entries(out, scan) || given_.report == verbosity::status) {
            return;
        }
        warn_of_malformed_lines(out, scan);
        warn_of(out, tally_.unreadable, "listed file could not be read",
                "listed files could not be read");
        warn_of(out, tally_.mismatched, "computed checksum did NOT match",
                "computed checksums did NOT match");
        if (given_.ignore_missing && tally_.matched == 0) {
            out.message(scan.name + ": no file was verified");
        }
        if (tally_.guesses_mismatched > 0 && tally_.guesses_matched == 0) {
            out.message(scan.name + ": its digests were taken for MD5, SHA-1 or SHA-256 by their "
                                    "length; if they are of another algorithm, name it with -a");
        }
    }

private:
    struct tally {
        std::string manifest;
        std::uint64_t matched = 0;
        std::uint64_t mismatched = 0;
        std::uint64_t unreadable = 0;
        std::uint64_t guesses_matched = 0;
        std::uint64_t guesses_mismatched = 0;
    };

    void print(const task& entry, std::string_view verdict) const {
        if (given_.report != verbosity::status) {
            run_.out.result(result_line(entry.name, verdict));
        }
    }

    const invocation& run_;
    const options& given_;
    const method& wanted_;
    tally tally_;
    bool succeeded_ = true;
};

} // namespace

bool check_manifests(invocation& run) {
    const std::string standard_input = "-";
    std::span<const std::string> manifests = run.given.operands;
    if (manifests.empty()) {
        manifests = {&standard_input, 1};
    }

    judge verdicts{run};
    separator usual = separator::none;
    std::optional<scanner> current;
    const auto next = [&](task& made, bool may_wait) {
        if (!current && manifests.empty()) {
            return supply::exhausted;
        }
        if (!current) {
            current.emplace(manifests.front(), run.given, run.choice, usual, run.out);
            manifests = manifests.subspan(1);
            made = task::in_turn([&, name = current->summary().name] { verdicts.begin(name); });
            return supply::ready;
        }
        if (const supply got = current->next(made, may_wait); got != supply::exhausted) {
            return got;
        }
        made = task::in_turn([&, summary = current->summary()] { verdicts.end(summary); });
        made.holds_back_rest = !manifests.empty() && may_block(manifests.front());
        current.reset();
        return supply::ready;
    };
    run_tasks({next, [&](const task& entry) { verdicts.take(entry); }}, run.settings, run.out);
    return verdicts.succeeded();
}

} // namespace sum
