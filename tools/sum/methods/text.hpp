#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sum {

inline constexpr std::size_t npos = std::string_view::npos;
inline constexpr std::string_view utf8_bom = "\xef\xbb\xbf";

inline std::string_view without_bom(std::string_view text) {
    return text.substr(text.starts_with(utf8_bom) ? utf8_bom.size() : 0);
}

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_base64_digit(char c) {
    return is_letter(c) || is_digit(c) || c == '+' || c == '/';
}
bool is_hex_digit(char c);
bool is_hex(std::string_view text);

template <class Belongs>
std::string_view leading(std::string_view text, Belongs belongs) {
    return {text.begin(), std::ranges::find_if_not(text, belongs)};
}

template <class Belongs>
std::string_view trailing(std::string_view text, Belongs belongs) {
    return {std::find_if_not(text.rbegin(), text.rend(), belongs).base(), text.end()};
}

inline std::string_view trimmed(std::string_view text) {
    const auto is_space = [](char c) { return is_blank(c) || c == '\r' || c == '\n'; };
    text.remove_prefix(leading(text, is_space).size());
    return text.substr(0, text.size() - trailing(text, is_space).size());
}

inline std::string_view after_blanks(std::string_view text) {
    return text.substr(leading(text, is_blank).size());
}

inline std::string_view first_word(std::string_view text) {
    text = text.substr(0, text.find(' '));
    return text.substr(0, text.find('\t'));
}

// Takes digits and nothing else.
template <class Number = std::uint64_t>
std::optional<Number> to_number(std::string_view text, int base = 10) {
    Number value = 0;
    const char* const end = std::to_address(text.end());
    const auto parsed = std::from_chars(std::to_address(text.begin()), end, value, base);
    return parsed.ptr == end && parsed.ec == std::errc{} ? std::optional{value} : std::nullopt;
}

std::string to_base64(std::span<const std::byte> data);
// Takes only the spelling that `to_base64` gives.
std::optional<std::string> from_base64(std::string_view text);

enum class encoding : unsigned char { bytes, utf16_little, utf16_big };

// By its byte order mark; no encoding is guessed.
encoding encoding_of(std::string_view start);
std::optional<std::string> utf16_to_utf8(std::string_view units, encoding order);

} // namespace sum
