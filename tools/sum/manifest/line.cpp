#include "sum/manifest/line.hpp"

#include "sum/names.hpp"
#include "sum/text.hpp"

#include <algorithm>
#include <array>

namespace sum {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr const char* tagged_form = "it is not of the form 'TAG (name) = digest'";

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_alphanumeric(char c) { return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }
bool is_tag_character(char c) { return is_alphanumeric(c) || c == '-' || c == '_' || c == '/'; }
bool is_base64_character(char c) { return is_alphanumeric(c) || c == '+' || c == '/' || c == '='; }

template <class Belongs>
std::string_view leading(std::string_view text, Belongs belongs) {
    return text.substr(
        0, static_cast<std::size_t>(std::ranges::find_if_not(text, belongs) - text.begin()));
}

std::string_view after_blanks(std::string_view text) {
    return text.substr(leading(text, is_blank).size());
}

parsed_line damaged(const char* reason) { return {line_kind::damaged, reason}; }

parsed_line with_name(parsed_line entry, std::string_view name, bool is_escaped) {
    if (name.empty()) {
        return damaged("it has no file name");
    }
    if (name.find('\0') != npos) {
        return damaged("the file name holds a NUL");
    }
    std::optional<std::string> plain = is_escaped ? unescaped(name) : std::string{name};
    if (!plain) {
        return damaged("the file name has a bad escape");
    }
    entry.name = std::move(*plain);
    return entry;
}

// TAG (name) = digest
parsed_line parse_tagged(std::string_view tag, std::string_view rest, bool is_escaped,
                         selection& choice) {
    const std::size_t open = rest.find('(');
    const std::size_t close = rest.rfind(')');
    const std::string_view tail = close == npos ? "" : after_blanks(rest.substr(close + 1));
    const method* const how = choice.for_tag(tag);
    if (how == nullptr) {
        return {tail.starts_with('=') ? line_kind::other_algorithm : line_kind::prose};
    }
    if (!tail.starts_with('=') || !(open == 0 || rest.starts_with(" ("))) {
        return damaged(tagged_form);
    }
    const std::optional<checksum> value = how->parse(trimmed(tail.substr(1)), true);
    if (!value) {
        return damaged("the digest has a wrong length or a bad character");
    }
    return with_name({line_kind::entry, "", how, *value}, rest.substr(open + 1, close - open - 1),
                     is_escaped);
}

bool resembles_digest(std::string_view word, const method& how) {
    const auto nearly_all = [word](auto belongs) {
        return 5 * std::ranges::count_if(word, belongs) >= 4 * std::ssize(word);
    };
    const bool like_base64 = how.style == scheme::s3_sha && nearly_all(is_base64_character) &&
                             (word.find('=') != npos || std::ranges::any_of(word, is_digit));
    return word.size() >= 16 &&
           (nearly_all(is_hex_digit) || is_hex(word.substr(0, 16)) || like_base64);
}

// The lines around the digests of certutil and Get-FileHash.
bool is_windows_heading(std::string_view word, std::string_view rest) {
    return word == "CertUtil:" || (rest.starts_with("hash of ") && rest.ends_with(':')) ||
           (word == "Algorithm" && (rest.starts_with("Hash") || rest.starts_with(':')));
}

// A first word that is not one of our digests.
parsed_line classify(std::string_view word, std::string_view rest, selection& choice) {
    constexpr std::array<std::size_t, 6> standard_lengths{32, 40, 56, 64, 96, 128};
    const std::size_t ours = 2 * choice.chosen().algorithm.digest_size();
    if (is_hex(word) && word.size() > ours &&
        std::ranges::count(standard_lengths, word.size()) != 0) {
        return {line_kind::other_algorithm};
    }
    if (resembles_digest(word, choice.chosen())) {
        return damaged(is_hex(word) ? "the digest has a wrong length"
                                    : "the digest has a bad character");
    }
    rest = after_blanks(rest);
    const bool our_tag = choice.for_tag(leading(word, is_tag_character)) != nullptr;
    const std::string_view value =
        word == "Hash" && rest.starts_with(':') ? after_blanks(rest.substr(1)) : rest;
    if ((our_tag || word == "Hash") && leading(value, is_hex_digit).size() >= 32) {
        return damaged("it looks like the output of Get-FileHash; give its digest to --expect");
    }
    if (our_tag && rest.find('=') != npos && has_hex_run(rest.substr(rest.rfind('=')), 16)) {
        return damaged(tagged_form);
    }
    return {is_windows_heading(word, rest) ? line_kind::windows_report : line_kind::prose};
}

// digest, a separator, name
parsed_line parse_untagged(std::string_view line, bool is_escaped, selection& choice,
                           separator usual) {
    const std::string_view word = leading(line, [](char c) { return !is_blank(c); });
    std::string_view rest = line.substr(word.size());

    parsed_line entry{line_kind::entry, "", &choice.chosen()};
    std::optional<checksum> value = entry.how->parse(word, false);
    if (!value && is_hex(word)) {
        entry.how = choice.for_hex_length(word.size());
        if (entry.how == nullptr && (word.size() == 32 || word.size() == 40) &&
            word.size() < 2 * choice.chosen().algorithm.digest_size()) {
            entry = {line_kind::short_entry, "", &choice.named(word.size() == 32 ? "md5" : "sha1")};
        }
        value = entry.how != nullptr ? entry.how->parse(word, false) : std::nullopt;
    }
    if (!value) {
        return classify(word, rest, choice);
    }
    entry.value = *value;
    if (rest.size() <= 1 || rest == "  ") {
        return entry.kind == line_kind::entry
                   ? parsed_line{line_kind::bare_digest, "", entry.how, *value}
                   : damaged("the digest has a wrong length");
    }
    rest.remove_prefix(1);
    const bool marked = rest.size() > 1 && (rest[0] == ' ' || rest[0] == '*');
    entry.form = marked ? separator::standard : separator::single;
    rest.remove_prefix(marked && usual != separator::single ? 1 : 0);
    return with_name(std::move(entry), rest, is_escaped);
}

} // namespace

std::string format_line(const method& how, const checksum& value, std::string_view name,
                        layout style, bool escape) {
    if (style == layout::digest_only) {
        return how.format(value);
    }
    std::string line;
    std::string escaped_name;
    if (escape && needs_escapes(name)) {
        line += '\\';
        name = escaped_name = escaped(name);
    }
    line.reserve(name.size() + 160);
    if (style == layout::tagged) {
        line.append(how.tag).append(" (").append(name).append(") = ").append(how.format(value));
    } else {
        line.append(how.format(value)).append(style == layout::binary ? " *" : "  ").append(name);
    }
    return line;
}

parsed_line parse_line(std::string_view line, selection& choice, separator usual) {
    if (line.empty() || line.starts_with('#')) {
        return {line_kind::ignored};
    }
    line = after_blanks(line);
    const bool is_escaped = line.starts_with('\\');
    line.remove_prefix(is_escaped ? 1 : 0);

    // A short digest before a name in parentheses looks like a tag, and wins.
    const std::string_view tag = leading(line.substr(0, 16), is_tag_character);
    const std::string_view rest = line.substr(tag.size());
    if (!tag.empty() && after_blanks(rest).starts_with('(')) {
        parsed_line tagged = parse_tagged(tag, rest, is_escaped, choice);
        if (tagged.kind != line_kind::prose && !choice.chosen().parse(tag, false)) {
            return tagged;
        }
    }
    return parse_untagged(line, is_escaped, choice, usual);
}

} // namespace sum
