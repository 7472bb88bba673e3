#include "sum/methods/text.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>

namespace sum {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string with_letters_moved(std::string_view text, char from, char to) {
    std::string result{text};
    for (char& c : result) {
        c = c >= from && c < from + 26 ? static_cast<char>(c - from + to) : c;
    }
    return result;
}

} // namespace

std::string lower_case(std::string_view text) { return with_letters_moved(text, 'A', 'a'); }
std::string upper_case(std::string_view text) { return with_letters_moved(text, 'a', 'A'); }

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> fields;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        fields.push_back(text.substr(0, end));
    }
    return fields;
}

bool is_hex_digit(char c) {
    // Without branches: on a digest, they would be guessed wrong every few digits.
    const auto code = static_cast<unsigned char>(c);
    return static_cast<bool>(static_cast<unsigned>(code - unsigned{'0'} < 10) |
                             static_cast<unsigned>((code | 0x20U) - unsigned{'a'} < 6));
}

bool is_hex(std::string_view text) { return std::ranges::all_of(text, is_hex_digit); }

std::string to_base64(std::span<const std::byte> data) {
    std::string text;
    std::uint32_t bits = 0;
    int held = 0;
    for (const std::byte next : data) {
        bits = bits << 8 | std::to_integer<std::uint32_t>(next);
        for (held += 8; held >= 6; held -= 6) {
            text += base64_digits[bits >> (held - 6) & 63];
        }
    }
    if (held > 0) {
        text += base64_digits[bits << (6 - held) & 63];
    }
    text.resize((text.size() + 3) / 4 * 4, '=');
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string data;
    std::uint32_t bits = 0;
    int held = 0;
    for (const char digit : text.substr(0, text.find('='))) {
        bits = bits << 6 | (base64_digits.find(digit) & 63);
        for (held += 6; held >= 8; held -= 8) {
            data += static_cast<char>(bits >> (held - 8));
        }
    }
    return to_base64(std::as_bytes(std::span{data})) == text ? std::optional{data} : std::nullopt;
}

encoding encoding_of(std::string_view start) {
    if (start.starts_with("\xff\xfe")) {
        return encoding::utf16_little;
    }
    return start.starts_with("\xfe\xff") ? encoding::utf16_big : encoding::bytes;
}

std::optional<std::string> utf16_to_utf8(std::string_view units, encoding order) {
    const std::size_t high = order == encoding::utf16_big ? 0 : 1;
    std::u16string text(units.size() / 2, u'\0');
    for (std::size_t i = 0; i < text.size(); ++i) {
        text[i] = static_cast<char16_t>(static_cast<unsigned char>(units[2 * i + high]) << 8 |
                                        static_cast<unsigned char>(units[2 * i + 1 - high]));
    }
    try {
        const std::u8string utf8 = std::filesystem::path{text}.u8string();
        return units.size() % 2 == 0 ? std::optional{std::string{utf8.begin(), utf8.end()}}
                                     : std::nullopt;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

} // namespace sum
