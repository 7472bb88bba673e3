#pragma once

// Constants that vectors of every width load.

#include <hashlanes/detail/bytes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

inline constexpr std::size_t widest_vector = 64;
inline constexpr std::uint8_t no_byte = 0x80;

// The same 16 bytes in every slice.
struct slice_pattern {
    alignas(widest_vector) bytes<widest_vector> repeated{};

    consteval explicit slice_pattern(const std::array<std::uint8_t, 16>& slice) {
        for (std::size_t i = 0; i < repeated.size(); ++i) {
            repeated[i] = std::byte{slice[i % slice.size()]};
        }
    }
};

inline constexpr slice_pattern swapped_words{
    {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12}};

inline constexpr slice_pattern swapped_long_words{
    {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8}};

// A load at `16 - n` is the byte shuffle that moves a slice up by n bytes.
inline constexpr auto delay_window = [] {
    bytes<32> window{};
    for (std::size_t i = 0; i < window.size(); ++i) {
        window[i] = static_cast<std::byte>(i < 16 ? no_byte : i - 16);
    }
    return window;
}();

alignas(widest_vector) inline constexpr bytes<4 * widest_vector> zero_bytes{};

// A load at `64 - n` has `Marker` in byte n and zeros elsewhere.
template <std::uint8_t Marker>
alignas(widest_vector) HASHLANES_HIDDEN inline constexpr auto marker_window = [] {
    bytes<3 * widest_vector> window{};
    window[widest_vector] = std::byte{Marker};
    return window;
}();

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
