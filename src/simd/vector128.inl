// The compiler's own 128-bit vectors, on little-endian targets that have such registers.
// detail/simd/portable.inl says what the operations mean.

#include <hashlanes/detail/simd/words.inl>

using u8x16 [[gnu::vector_size(16)]] = std::uint8_t;
using u32x4 [[gnu::vector_size(16)]] = std::uint32_t;
using u64x2 [[gnu::vector_size(16)]] = std::uint64_t;

struct v128 {
    static constexpr std::size_t slices = 1;

    u32x4 raw;

    v128() = default;
    HASHLANES_INLINE explicit v128(u32x4 value) : raw{value} {}
    HASHLANES_INLINE explicit v128(u64x2 value) : raw{reinterpret_cast<u32x4>(value)} {}
    HASHLANES_INLINE explicit v128(std::uint32_t word) : raw{word, word, word, word} {}

    [[nodiscard]] HASHLANES_INLINE u64x2 as64() const { return reinterpret_cast<u64x2>(raw); }

    HASHLANES_INLINE static v128 load(const std::byte* from) {
        u32x4 value;
        std::memcpy(&value, from, sizeof value);
        return v128{value};
    }

    HASHLANES_INLINE static v128 from_halves(std::uint64_t low, std::uint64_t high) {
        return v128{u64x2{low, high}};
    }
};

HASHLANES_INLINE void store(std::byte* to, v128 x) { std::memcpy(to, &x.raw, sizeof x.raw); }

// Words 0 to 3 are those of `x`, and 4 to 7 those of `y`.
template <int A, int B, int C, int D>
HASHLANES_INLINE v128 pick_words(v128 x, v128 y) {
    return v128{__builtin_shufflevector(x.raw, y.raw, A, B, C, D)};
}

HASHLANES_INLINE v128 opaque(v128 x) { return x; }
HASHLANES_INLINE v128 operator+(v128 x, v128 y) { return v128{x.raw + y.raw}; }
HASHLANES_INLINE v128 operator-(v128 x, v128 y) { return v128{x.raw - y.raw}; }
HASHLANES_INLINE v128 operator^(v128 x, v128 y) { return v128{x.raw ^ y.raw}; }
HASHLANES_INLINE v128 operator&(v128 x, v128 y) { return v128{x.raw & y.raw}; }
HASHLANES_INLINE v128 operator|(v128 x, v128 y) { return v128{x.raw | y.raw}; }
HASHLANES_INLINE v128 and_not(v128 x, v128 y) { return v128{x.raw & ~y.raw}; }
HASHLANES_INLINE v128 add64(v128 x, v128 y) { return v128{x.as64() + y.as64()}; }
HASHLANES_INLINE v128 odd_words(v128 x) { return v128{x.as64() >> 32}; }
HASHLANES_INLINE v128 zip_low32(v128 x, v128 y) { return pick_words<0, 4, 1, 5>(x, y); }
HASHLANES_INLINE v128 zip_high32(v128 x, v128 y) { return pick_words<2, 6, 3, 7>(x, y); }
HASHLANES_INLINE v128 zip_low64(v128 x, v128 y) { return pick_words<0, 1, 4, 5>(x, y); }
HASHLANES_INLINE v128 zip_high64(v128 x, v128 y) { return pick_words<2, 3, 6, 7>(x, y); }

template <int A, int B, int C, int D>
HASHLANES_INLINE v128 permute_words(v128 x) {
    return pick_words<A, B, C, D>(x, x);
}

template <int Bits>
HASHLANES_INLINE v128 shift_left(v128 x) {
    return v128{x.raw << Bits};
}

template <int Bits>
HASHLANES_INLINE v128 shift_right(v128 x) {
    return v128{x.raw >> Bits};
}

HASHLANES_INLINE v128 rotate_by(v128 x, v128 bits) {
    return v128{x.raw << bits.raw[0] | x.raw >> ((32 - bits.raw[0]) % 32)};
}

// Compilers find neither target's widening multiply or byte shuffle in generic code.
#ifdef __wasm_simd128__
HASHLANES_INLINE v128 multiply_even(v128 x, v128 y) {
    return v128{reinterpret_cast<u32x4>(
        wasm_u64x2_extmul_low_u32x4(reinterpret_cast<v128_t>(permute_words<0, 2, 0, 2>(x).raw),
                                    reinterpret_cast<v128_t>(permute_words<0, 2, 0, 2>(y).raw)))};
}

HASHLANES_INLINE v128 shuffle_bytes(v128 x, v128 sources) {
    return v128{reinterpret_cast<u32x4>(wasm_i8x16_swizzle(reinterpret_cast<v128_t>(x.raw),
                                                           reinterpret_cast<v128_t>(sources.raw)))};
}
#else
HASHLANES_INLINE v128 multiply_even(v128 x, v128 y) {
    return v128{reinterpret_cast<u32x4>(vec_mule(x.raw, y.raw))};
}

HASHLANES_INLINE v128 shuffle_bytes(v128 x, v128 sources) {
    const auto from = reinterpret_cast<u8x16>(sources.raw);
    // Moving `no_byte` to 16 picks from the zeros.
    return v128{reinterpret_cast<u32x4>(
        vec_perm(reinterpret_cast<u8x16>(x.raw), u8x16{}, from | (from >> 3 & 16)))};
}
#endif

#include "simd/common.inl"

HASHLANES_INLINE v128 swap_bytes(v128 x) { return shuffle_bytes(x, swapped_words); }
