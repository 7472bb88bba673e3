#pragma once

// Keys and tags pass through here, so no branch or address depends on a digit.

#include <hashlanes/detail/compiler.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

// All ones if low <= value <= high, else zero.
constexpr int mask_if_between(int value, int low, int high) noexcept {
    return ((low - 1 - value) & (value - high - 1)) >> 8;
}

// In 8-bit arithmetic, so that a vector holds as many digits as it has bytes.
constexpr char hex_digit(std::byte nibble) noexcept {
    const auto value = std::to_integer<signed char>(nibble);
    const auto is_letter = static_cast<signed char>(static_cast<signed char>(9 - value) >> 7);
    return static_cast<char>('0' + value + (is_letter & ('a' - '0' - 10)));
}

// Negative for anything but a hex digit.
constexpr int hex_value(char digit) noexcept {
    const int code = static_cast<unsigned char>(digit);
    const int lower = code | 0x20;
    const int is_decimal = mask_if_between(code, '0', '9');
    const int is_letter = mask_if_between(lower, 'a', 'f');
    return (is_decimal & (code - '0')) | (is_letter & (lower - 'a' + 10)) |
           ~(is_decimal | is_letter);
}

constexpr void spell_hex_bytewise(std::span<const std::byte> data, char* text) noexcept {
    for (std::size_t i = 0; i < data.size(); ++i) {
        const std::byte both = data[i];
        text[2 * i] = hex_digit(both >> 4);
        text[2 * i + 1] = hex_digit(both & std::byte{15});
    }
}

// The same, faster. `data` may be the second half of `text`.
HASHLANES_API void spell_hex(std::span<const std::byte> data, char* text) noexcept;

inline std::string to_hex(std::span<const std::byte> data) {
    std::string text(2 * data.size(), '0');
    spell_hex(data, text.data());
    return text;
}

// True if `text` is hex, in either case, for exactly the bytes of `out`.
constexpr bool from_hex(std::string_view text, std::span<std::byte> out) noexcept {
    if (text.size() != 2 * out.size()) {
        return false;
    }
    int all_digits = 0;
    for (std::size_t i = 0; i < out.size(); ++i) {
        const int value = (hex_value(text[2 * i]) << 4) | hex_value(text[2 * i + 1]);
        all_digits |= value;
        out[i] = static_cast<std::byte>(value);
    }
    return all_digits >= 0;
}

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
