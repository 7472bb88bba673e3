#include "sum/manifest/signs.hpp"

#include "sum/methods/text.hpp"

#include <array>

namespace sum {
namespace {

constexpr std::size_t much_of_a_digest = 16; // Half of MD5's hex digits.

template <class Belongs, class Test>
bool has_run(std::string_view text, Belongs belongs, Test test) {
    while (!text.empty()) {
        const std::string_view run = leading(text, belongs);
        if (!run.empty() && test(run, text.substr(run.size()))) {
            return true;
        }
        text.remove_prefix(std::min(run.size() + 1, text.size()));
    }
    return false;
}

// Words and paths stay in one kind of character for longer than base64 does.
bool looks_random(std::string_view run) {
    const auto kind = [](char c) { return is_letter(c) ? 1 + (c & 0x20) : 0; };
    std::size_t changes = 0;
    for (std::size_t i = 1; i < run.size(); ++i) {
        changes += kind(run[i]) != kind(run[i - 1]) ? 1U : 0U;
    }
    return 5 * changes >= 2 * run.size() &&
           std::ranges::count_if(run, [](char c) { return c >= 'A' && c <= 'Z'; }) * 5 >=
               std::ssize(run);
}

// Where the two characters between a digest and its name are.
std::size_t find_marker(std::string_view line) {
    return std::min(line.find("  "), line.find(" *"));
}

bool has_hex(std::string_view line, std::size_t) {
    return longest_hex_run(line) >= much_of_a_digest;
}

// As gpg --print-md and older versions of certutil write it.
bool has_grouped_hex(std::string_view line, std::size_t) {
    const auto belongs = [](char c) { return c == ' ' || is_hex_digit(c); };
    return has_run(line, belongs, [](std::string_view run, std::string_view) {
        return std::ranges::count_if(run, is_hex_digit) >= 32 &&
               std::ranges::count_if(run, is_letter) > 2;
    });
}

bool has_base64(std::string_view line, std::size_t) {
    return has_run(line, is_base64_digit, [](std::string_view run, std::string_view rest) {
        return run.size() >= 20 &&
               (rest.starts_with('=') || (run.size() >= 24 && looks_random(run)));
    });
}

// ") = word" at the end.
bool has_tagged_ending(std::string_view line, std::size_t) {
    const std::size_t close = line.rfind(')');
    const std::string_view tail = close == npos ? "" : trimmed(line.substr(close + 1));
    return tail.starts_with('=') && trimmed(tail.substr(1)).find(' ') == npos;
}

// Blanks, a word or a damaged digest, then the marker, then a name.
bool has_untagged_shape(std::string_view line, std::size_t digits) {
    const std::size_t indent = leading(line, is_blank).size();
    const std::string_view text = trimmed(line);
    const bool is_one_word = text.find(' ') == npos;
    if (indent == 2
            ? is_one_word && text.find("://") == npos && std::ranges::any_of(text, is_base64_digit)
            : indent % 8 == 2 && (indent >= 32 || is_one_word)) {
        return true;
    }
    const std::size_t marker = find_marker(text);
    if (marker == npos) {
        return false;
    }
    const std::string_view field = text.substr(0, marker);
    const std::string_view name = text.substr(marker + 2);
    const auto strays = std::ranges::count_if(
        field, [](char c) { return !is_base64_digit(c) && c != '=' && c != '-' && c != '_'; });
    const bool could_be_digest =
        field.ends_with('=') || (digits < 32 ? marker <= digits + 8 : marker >= 20 && strays <= 1);
    const bool is_placeholder =
        (indent + marker >= 32 && (indent + marker) % 8 == 0) ||
        (field.size() > 1 && upper_case(field) == field && is_letter(field[0]));
    const bool is_version =
        name.find_first_not_of("v0123456789.") == npos && name.find('.') != npos;
    const bool could_be_name = !first_word(name).empty() && !is_version &&
                               (name.find(' ') == npos || has_folder_or_extension(name));
    const bool is_rule = text.find_first_not_of("-=* ") == npos;
    return !is_rule && (could_be_digest || (strays == 0 && (is_placeholder || could_be_name)));
}

// A digest of ours that is too short for the other signs, with something stuck to it.
bool starts_with_short_digest(std::string_view line, std::size_t digits) {
    const std::size_t base64_digits = (digits / 2 * 4 + 2) / 3;
    const std::size_t run = leading(line, is_base64_digit).size();
    return digits < 32 &&
           (leading(line, is_hex_digit).size() >= digits ||
            (run >= base64_digits && (digits % 6 == 0 || line.substr(run).starts_with('='))));
}

struct sign {
    bool (*shows)(std::string_view line, std::size_t digits);
    std::string_view reason;
};

constexpr std::string_view stray_digest =
    "it holds what may be a digest, in no form that is known; to check one digest, use --expect";

constexpr auto signs = std::to_array<sign>({
    {has_tagged_ending, "it is not of the form 'TAG (name) = digest'"},
    {has_hex, stray_digest},
    {has_untagged_shape, "it has the shape of an entry, but no digest where one belongs"},
    {has_grouped_hex, stray_digest},
    {has_base64, stray_digest},
    {starts_with_short_digest, stray_digest},
});

} // namespace

std::size_t longest_hex_run(std::string_view text) {
    std::size_t longest = 0;
    for (std::size_t run = 0; const char c : text) {
        run = is_hex_digit(c) ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return longest;
}

std::string_view sign_of_entry(std::string_view line, std::size_t digits) {
    line.remove_prefix(line.starts_with('\\') ? 1 : 0);
    const auto shown =
        std::ranges::find_if(signs, [&](sign each) { return each.shows(line, digits); });
    return shown != signs.end() ? shown->reason : "";
}

// A name may well be a digest, so there must be more after it.
bool may_hold_entry(std::string_view name, std::size_t digits) {
    const auto belongs = [](char c) { return is_base64_digit(c) || c == '=' || c == '-'; };
    return name.find(") = ") != npos || name.find(")= ") != npos ||
           has_run(name, belongs, [&](std::string_view run, std::string_view rest) {
               const std::size_t hex = longest_hex_run(run);
               return find_marker(rest) == 0
                          ? hex >= std::min(digits, much_of_a_digest) || run.find('=') != npos ||
                                has_base64(run, 0)
                          : rest.size() > 1 && (is_blank(rest[0]) || rest[0] == ',') && hex >= 32;
           });
}

bool has_extension(std::string_view text) {
    const std::string_view ending =
        trailing(text, [](char c) { return is_letter(c) || is_digit(c); });
    return text.substr(0, text.size() - ending.size()).ends_with('.') && ending.size() <= 6 &&
           std::ranges::any_of(ending, is_letter);
}

bool has_folder_or_extension(std::string_view text) {
    return text.find("://") == npos && (has_extension(text) || text.find_first_of("/\\") != npos);
}

} // namespace sum
