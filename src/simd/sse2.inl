// SSE2. detail/simd/portable.inl says what the operations mean.

#include <hashlanes/detail/simd/words.inl>

struct v128 {
    static constexpr std::size_t slices = 1;

    __m128i raw;

    v128() = default;
    HASHLANES_INLINE explicit v128(__m128i value) { raw = value; }
    HASHLANES_INLINE explicit v128(std::uint32_t word) {
        raw = _mm_set1_epi32(static_cast<int>(word));
    }

    HASHLANES_INLINE static v128 load(const std::byte* from) {
        return v128{_mm_loadu_si128(reinterpret_cast<const __m128i*>(from))};
    }

    HASHLANES_INLINE static v128 from_halves(std::uint64_t low, std::uint64_t high) {
        return v128{_mm_set_epi64x(static_cast<long long>(high), static_cast<long long>(low))};
    }
};

HASHLANES_INLINE void store(std::byte* to, v128 x) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to), x.raw);
}

HASHLANES_INLINE v128 opaque(v128 x) {
    HASHLANES_HIDE("v", x.raw);
    return x;
}

HASHLANES_INLINE v128 in_order(v128 x) {
    HASHLANES_AWAIT("v", x.raw);
    return x;
}

HASHLANES_INLINE v128 operator+(v128 x, v128 y) { return v128{_mm_add_epi32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 operator-(v128 x, v128 y) { return v128{_mm_sub_epi32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 operator^(v128 x, v128 y) { return v128{_mm_xor_si128(x.raw, y.raw)}; }
HASHLANES_INLINE v128 operator&(v128 x, v128 y) { return v128{_mm_and_si128(x.raw, y.raw)}; }
HASHLANES_INLINE v128 operator|(v128 x, v128 y) { return v128{_mm_or_si128(x.raw, y.raw)}; }
HASHLANES_INLINE v128 and_not(v128 x, v128 y) { return v128{_mm_andnot_si128(y.raw, x.raw)}; }
HASHLANES_INLINE v128 add64(v128 x, v128 y) { return v128{_mm_add_epi64(x.raw, y.raw)}; }
HASHLANES_INLINE v128 multiply_even(v128 x, v128 y) { return v128{_mm_mul_epu32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 odd_words(v128 x) { return v128{_mm_srli_epi64(x.raw, 32)}; }
HASHLANES_INLINE v128 zip_low32(v128 x, v128 y) { return v128{_mm_unpacklo_epi32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 zip_high32(v128 x, v128 y) { return v128{_mm_unpackhi_epi32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 zip_low64(v128 x, v128 y) { return v128{_mm_unpacklo_epi64(x.raw, y.raw)}; }
HASHLANES_INLINE v128 zip_high64(v128 x, v128 y) { return v128{_mm_unpackhi_epi64(x.raw, y.raw)}; }

template <int Bits>
HASHLANES_INLINE v128 shift_left(v128 x) {
    return v128{_mm_slli_epi32(x.raw, Bits)};
}

template <int Bits>
HASHLANES_INLINE v128 shift_right(v128 x) {
    return v128{_mm_srli_epi32(x.raw, Bits)};
}

template <int A, int B, int C, int D>
HASHLANES_INLINE v128 permute_words(v128 x) {
    return v128{_mm_shuffle_epi32(x.raw, A | B << 2 | C << 4 | D << 6)};
}

#include "simd/common.inl"
