#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sum {

inline constexpr std::string_view utf8_bom = "\xef\xbb\xbf";

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::string_view trimmed(std::string_view text);
bool is_hex_digit(char c);
bool is_hex(std::string_view text);
bool has_hex_run(std::string_view text, std::size_t digits);

std::string to_base64(std::span<const std::byte> data);
// Takes only the spelling that `to_base64` gives.
std::optional<std::string> from_base64(std::string_view text);

enum class encoding : unsigned char { bytes, utf16_little, utf16_big };

// By its byte order mark; no encoding is guessed.
encoding encoding_of(std::string_view start);
std::optional<std::string> utf16_to_utf8(std::string_view units, encoding order);

} // namespace sum
