#include "sum/errors.hpp"
#include "sum/modes/modes.hpp"
#include "sum/modes/remarks.hpp"
#include "sum/text.hpp"

#include <fmt/format.h>

namespace sum {
namespace {

// A digest as it comes off a web page or a terminal.
task task_for(std::string_view pasted, selection& choice) {
    std::string_view text = trimmed(pasted);
    task made;
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        made.how = choice.for_tag(trimmed(text.substr(0, colon)));
        if (made.how == nullptr) {
            throw usage_error{fmt::format("the digest of --expect is marked {}, not {}",
                                          shell_quoted(text.substr(0, colon)),
                                          choice.chosen().tag)};
        }
        text = trimmed(text.substr(colon + 1));
    }
    std::string digits{text};
    std::erase(digits, ' '); // Older versions of certutil space the bytes out.
    if (made.how == nullptr && is_hex(digits)) {
        made.how = choice.for_hex_length(digits.size());
    }
    made.how = made.how != nullptr ? made.how : &choice.chosen();

    const std::optional<checksum> value = made.how->parse(digits, true);
    if (!value) {
        const bool like_etag = digits.find('-') == 32 || digits.starts_with('"');
        throw usage_error{fmt::format(
            "the value of --expect is no {} digest: that has {} hex digits, and this has {} "
            "characters{}",
            made.how->tag, 2 * made.how->algorithm.digest_size(), digits.size(),
            choice.guesses_algorithm() && like_etag ? "; for an ETag, add -a s3-etag" : "")};
    }
    made.expected = *value;
    return made;
}

} // namespace

bool check_expected(invocation& run) {
    std::optional<task> only = task_for(run.given.expect, run.choice);
    only->name = run.given.operands.empty() ? "-" : run.given.operands[0];
    const auto next = [&](task& made, bool) {
        if (!only) {
            return supply::exhausted;
        }
        made = std::move(*only);
        only.reset();
        return supply::ready;
    };

    bool matches = false;
    const auto report = [&](const task& done) {
        const bool readable = done.result.problem == fault::none;
        matches = readable && done.how->matches(done.expected, done.result.actual);
        if (!readable) {
            run.out.message(done.complaint());
        }
        if (run.given.report == verbosity::status ||
            (matches && run.given.report == verbosity::quiet)) {
            return;
        }
        if (!readable) {
            return run.out.result(result_line(done.name, "FAILED open or read"));
        }
        run.out.result(result_line(done.name, matches ? "OK" : "FAILED"));
        if (!matches) {
            run.out.message("expected " + done.how->format(done.expected));
        }
        if (!matches && !done.result.actual.empty()) {
            run.out.message("computed " + done.how->format(done.result.actual));
        }
        if (const auto remark = part_size_remark(done)) {
            run.out.message(*remark);
        }
    };
    run_tasks({next, report}, run.settings, run.out);
    return matches;
}

} // namespace sum
