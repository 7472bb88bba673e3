#pragma once

// The AES round (FIPS 197) on plain integers, in constant time.

#include <hashlanes/detail/simd/portable.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail::portable {

// SubBytes as a Boolean circuit: a table would leak the key through the cache.
HASHLANES_API v128 sub_bytes_by_circuit(v128 x) noexcept;

// Multiplies each byte by 2 in the AES field.
constexpr std::uint64_t double_bytes(std::uint64_t x) {
    const std::uint64_t carries = x >> 7 & 0x0101010101010101;
    return (x << 1 & 0xfefefefefefefefe) ^ carries ^ carries << 1 ^ carries << 3 ^ carries << 4;
}

constexpr std::uint8_t sbox_linear_map(unsigned byte) {
    const unsigned spread = byte ^ byte << 1 ^ byte << 2 ^ byte << 3 ^ byte << 4;
    return static_cast<std::uint8_t>(spread ^ spread >> 8);
}

// The compiler has no cache to leak through, and the circuit would exceed its step limit.
inline constexpr auto compile_time_sbox = [] {
    std::array<std::uint8_t, 255> powers{1}; // Of 3, which generates the field.
    for (std::size_t i = 1; i < powers.size(); ++i) {
        powers[i] = static_cast<std::uint8_t>(powers[i - 1] ^ double_bytes(powers[i - 1]));
    }
    std::array<std::uint8_t, 256> sbox{0x63};
    for (std::size_t i = 0; i < powers.size(); ++i) {
        sbox[powers[i]] = sbox_linear_map(powers[(255 - i) % 255]) ^ 0x63;
    }
    return sbox;
}();

constexpr v128 sub_bytes(v128 x) {
    if (!std::is_constant_evaluated()) {
        return sub_bytes_by_circuit(x);
    }
    v128 result{0, 0};
    for (unsigned shift = 0; shift < 64; shift += 8) {
        result.low |= std::uint64_t{compile_time_sbox[x.low >> shift & 0xff]} << shift;
        result.high |= std::uint64_t{compile_time_sbox[x.high >> shift & 0xff]} << shift;
    }
    return result;
}

// Each half holds two columns, and row r comes from r columns to the right.
constexpr v128 shift_rows(v128 x) {
    constexpr std::uint64_t row = 0x000000ff000000ff;
    const v128 next = permute_words<1, 2, 3, 0>(x);
    return {(x.low & row) | (next.low & row << 8) | (x.high & row << 16) | (next.high & row << 24),
            (x.high & row) | (next.high & row << 8) | (x.low & row << 16) | (next.low & row << 24)};
}

constexpr std::uint64_t mix_two_columns(std::uint64_t x) {
    const std::uint64_t below = (x >> 8 & 0x00ffffff00ffffff) | (x << 24 & 0xff000000ff000000);
    const std::uint64_t pairs = x ^ below;
    const std::uint64_t opposite =
        (pairs >> 16 & 0x0000ffff0000ffff) | (pairs << 16 & 0xffff0000ffff0000);
    return double_bytes(pairs) ^ below ^ opposite;
}

// `add_key` starts an AES state and `settle` reads it. They are apart because Arm adds the key at
// the start of the next round, and so keeps it on the side.
constexpr v128 add_key(v128 x, v128 key) { return x ^ key; }
constexpr v128 settle(v128 x) { return x; }

constexpr v128 aes_last_round(v128 x, v128 key) { return shift_rows(sub_bytes(x)) ^ key; }

constexpr v128 aes_round(v128 x, v128 key) {
    const v128 shifted = shift_rows(sub_bytes(x));
    return v128{mix_two_columns(shifted.low), mix_two_columns(shifted.high)} ^ key;
}

} // namespace hashlanes::detail::portable
HASHLANES_END_HIDDEN
