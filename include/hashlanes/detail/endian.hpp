#pragma once

#include <hashlanes/detail/compiler.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

template <class Word>
HASHLANES_INLINE constexpr Word load_little(const std::byte* from) noexcept {
    Word value = 0;
    if (std::is_constant_evaluated() || std::endian::native != std::endian::little) {
        for (std::size_t i = 0; i < sizeof(Word); ++i) {
            value |= std::to_integer<Word>(from[i]) << (8 * i);
        }
    } else {
        std::memcpy(&value, from, sizeof(Word));
    }
    return value;
}

template <class Word>
HASHLANES_INLINE constexpr void store_little(std::byte* to, Word value) noexcept {
    if (std::is_constant_evaluated() || std::endian::native != std::endian::little) {
        for (std::size_t i = 0; i < sizeof(Word); ++i) {
            to[i] = static_cast<std::byte>(value >> (8 * i));
        }
    } else {
        std::memcpy(to, &value, sizeof(Word));
    }
}

template <class Word>
HASHLANES_INLINE constexpr Word load_big(const std::byte* from) noexcept {
    Word value = 0;
    for (std::size_t i = 0; i < sizeof(Word); ++i) {
        value = value << 8 | std::to_integer<Word>(from[i]);
    }
    return value;
}

// Compilers know this form as one instruction.
HASHLANES_INLINE constexpr std::uint64_t reverse_bytes(std::uint64_t x) noexcept {
    x = (x & 0x00ff00ff00ff00ff) << 8 | (x >> 8 & 0x00ff00ff00ff00ff);
    x = (x & 0x0000ffff0000ffff) << 16 | (x >> 16 & 0x0000ffff0000ffff);
    return x << 32 | x >> 32;
}

template <class Word>
HASHLANES_INLINE constexpr void store_big(std::byte* to, Word value) noexcept {
    store_little<Word>(to, (reverse_bytes(value) >> (64 - 8 * sizeof(Word))) & ~Word{0});
}

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
