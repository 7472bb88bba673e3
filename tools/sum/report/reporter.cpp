#include "sum/report/reporter.hpp"

#include "sum/manifest/escapes.hpp"
#include "sum/methods/text.hpp"

#include <fmt/format.h>

#include <span>

namespace sum {
namespace {

struct words {
    std::string_view verdict;
    std::string_view word; // In JSON and in the summary.
    bool is_counted_if_none = true;
};

// In the order of `status`.
constexpr auto vocabulary = std::to_array<words>({
    {"OK", "ok"},
    {"FAILED", "failed"},
    {"FAILED open or read", "unreadable"},
    {"", "unchanged"},
    {"CHANGED", "changed"},
    {"MISSING", "missing"},
    {"NEW", "new"},
    {"MOVED from ", "moved"},
    {"CORRUPT", "corrupt", false},
    {"UNREADABLE", "unreadable", false},
    {"UNCOMPARED", "uncompared", false},
});

std::string json_field(std::string_view field, std::string_view name) {
    const std::optional<std::string> text = json_string(name);
    return text ? fmt::format(R"(,"{}":{})", field, *text)
                : fmt::format(R"(,"{}_base64":"{}")", field,
                              to_base64(std::as_bytes(std::span{name})));
}

} // namespace

void reporter::finding(status found, bool is_fault, std::string_view name, std::string_view from) {
    const words& said = vocabulary[static_cast<std::size_t>(found)];
    if (!shows(is_fault) || said.verdict.empty()) {
        return;
    }
    if (as_json_) {
        return out_.result(fmt::format(R"({{"status":"{}"{}{}}})", said.word,
                                       json_field("name", name),
                                       from.empty() ? "" : json_field("from", from)));
    }
    std::string line;
    line.reserve(name.size() + 2 + said.verdict.size() + from.size());
    line.append(name).append(": ").append(said.verdict).append(from);
    // Escaped only for LF, as GNU does.
    line.find('\n') == std::string::npos ? out_.result(line) : out_.result("\\" + escaped(line));
}

void reporter::remark(std::string_view text, bool is_about_fault) {
    if (shows(is_about_fault)) {
        out_.message(text);
    }
}

void reporter::warn_of(std::uint64_t count, std::string_view one, std::string_view several) {
    if (count != 0) {
        remark(fmt::format("WARNING: {} {}", count, count == 1 ? one : several));
    }
}

void reporter::summary(const tally& found, status first, status last, bool passed) {
    std::string text;
    for (auto i = static_cast<std::size_t>(first); i <= static_cast<std::size_t>(last); ++i) {
        if (as_json_) {
            text += fmt::format(R"(,"{}":{})", vocabulary[i].word, found.counts[i]);
        } else if (found.counts[i] != 0 || vocabulary[i].is_counted_if_none) {
            text += fmt::format(", {} {}", found.counts[i], vocabulary[i].word);
        }
    }
    if (as_json_ && level_ != verbosity::status) {
        out_.result(fmt::format(R"({{"status":"summary","passed":{}{}}})", passed, text));
    } else if (first != status::ok) {
        remark(text.substr(2), !passed);
    }
}

} // namespace sum
