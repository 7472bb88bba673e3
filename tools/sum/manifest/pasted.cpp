#include "sum/manifest/pasted.hpp"

#include "sum/manifest/signs.hpp"
#include "sum/manifest/standing.hpp"
#include "sum/methods/text.hpp"

#include <fmt/format.h>

#include <array>

namespace sum {
namespace {

// What services put around an algorithm's name.
struct label {
    std::string_view before;
    std::string_view after;
    bool is_s3;
};

constexpr auto labels = std::to_array<label>({
    {"", "", false},
    {"checksum", "", true},
    {"x-amz-checksum-", "", true},
    {"content-", "", false},
    {"", "hash", false},
    {"hash (", ")", false},
});

// Without the quotes of a header and of JSON, or JSON's comma and braces.
std::string_view unwrapped(std::string_view text) {
    constexpr std::string_view wrapping = " \t\r\n\"'\\,{}";
    text.remove_prefix(std::min(text.find_first_not_of(wrapping), text.size()));
    return text.substr(0, text.find_last_not_of(wrapping) + 1);
}

const method* labelled(std::string_view text, const selection& choice) {
    const std::string name = lower_case(unwrapped(text));
    if (name == "etag") {
        return choice.for_tag("S3-ETAG");
    }
    for (const label& each : labels) {
        const std::size_t around = each.before.size() + each.after.size();
        if (name.size() > around && name.starts_with(each.before) && name.ends_with(each.after)) {
            const std::string tag = name.substr(each.before.size(), name.size() - around);
            const method* const in_parts = each.is_s3 ? choice.for_tag("s3-" + tag) : nullptr;
            if (const method* const how = in_parts != nullptr ? in_parts : choice.for_tag(tag)) {
                return how;
            }
        }
    }
    return nullptr;
}

// Hex may come in groups, over several lines.
std::string joined(std::string_view text) {
    std::string digits{unwrapped(text)};
    std::erase_if(digits, [](char c) { return is_blank(c) || c == '\r' || c == '\n'; });
    return is_hex(digits) ? digits : std::string{unwrapped(text)};
}

// Removes "sha512-" or "md5=" from the front of `text`.
const method* take_prefix(std::string_view& text, const selection& choice) {
    for (std::size_t end = std::min<std::size_t>(text.size(), 24); end-- > 1;) {
        const method* const how =
            text[end] == '=' || text[end] == '-' ? labelled(text.substr(0, end), choice) : nullptr;
        if (how != nullptr) {
            text.remove_prefix(end + 1);
            return how;
        }
    }
    return nullptr;
}

parsed_line claim_for(const method& how, const std::string& digits, bool is_tagged) {
    if (const std::optional<checksum> value = how.parse(digits)) {
        return {line_kind::entry, {{}, {claim{&how, *value, 0, {}, true, is_tagged}}}};
    }
    return damaged(
        fmt::format("it is no {} digest: that has {} hex digits, and this has {} characters",
                    how.tag, 2 * how.size(), digits.size()));
}

parsed_line marked_as(const method& marked, const std::string& digits, const selection& choice) {
    if (choice.accepts(marked)) {
        return claim_for(marked, digits, true);
    }
    for (const method* ours : choice.chosen()) { // An ETag may be a plain MD5, and so on.
        if (ours->algorithm.name() == marked.algorithm.name() &&
            (ours->info.has_count() || marked.info.has_count())) {
            return claim_for(*ours, digits, true);
        }
    }
    return damaged(fmt::format("it is marked {}, not {}", marked.tag, choice.first().tag));
}

parsed_line unmarked(const std::string& digits, const selection& choice, std::string_view hint) {
    for (const method* ours : choice.chosen()) {
        if (ours->parse(digits)) {
            return claim_for(*ours, digits, false);
        }
    }
    const std::optional<checksum> value = parse_checksum(digits);
    std::vector<const method*> fitting =
        value ? choice.fitting(*value) : std::vector<const method*>{};
    std::erase_if(fitting, [&](const method* each) { return !choice.accepts(*each); });
    if (std::ranges::count(fitting, choice.for_tag(hint)) != 0) {
        fitting = {choice.for_tag(hint)};
    }
    return fitting.size() > 1
               ? damaged(ambiguity_among(fitting))
               : claim_for(fitting.empty() ? choice.first() : *fitting[0], digits, false);
}

} // namespace

parsed_line parse_pasted(std::string_view text, const selection& choice, std::string_view hint) {
    text = trimmed(text);
    // A label ends at a colon, or is one word. Of Google's several digests, the last is taken.
    const std::size_t blank = labelled(first_word(text), choice) != nullptr ? text.find(' ') : npos;
    const std::size_t colon = text.find(':') != npos ? text.rfind(':') : blank;
    const std::string_view head = colon == npos ? "" : trimmed(text.substr(0, colon));
    std::string_view value = unwrapped(text.substr(colon + 1));
    const bool is_listing = lower_case(head) == "x-goog-hash" || unwrapped(head) == "integrity";
    value = is_listing ? unwrapped(value.substr(value.rfind(',') + 1)) : value;
    const method* marked = take_prefix(value, choice);
    marked = marked != nullptr ? marked : labelled(head, choice);
    const std::string digits = joined(value);

    parsed_line parsed =
        marked != nullptr ? marked_as(*marked, digits, choice) : unmarked(digits, choice, hint);
    if (!head.empty() && labelled(head, choice) == nullptr && !is_listing) {
        const bool is_grouped = digits.size() != unwrapped(value).size();
        if (head.find('\n') != npos || !(is_grouped || has_folder_or_extension(head))) {
            return damaged(fmt::format("it is marked {}, which is no algorithm that hashlanes has",
                                       head.substr(0, 32)));
        }
        parsed.listed.name = head;
    }
    return parsed;
}

} // namespace sum
