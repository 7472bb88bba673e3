// AVX2: two slices.

#include "simd/ssse3.inl"

struct v256 {
    using half = v128;
    static constexpr std::size_t slices = 2;

    __m256i raw;

    v256() = default;
    HASHLANES_INLINE explicit v256(__m256i value) { raw = value; }
    HASHLANES_INLINE explicit v256(std::uint32_t word) {
        raw = _mm256_set1_epi32(static_cast<int>(word));
    }

    HASHLANES_INLINE static v256 load(const std::byte* from) {
        return v256{_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from))};
    }

    HASHLANES_INLINE static v256 repeat64(std::uint64_t word) {
        return v256{_mm256_set1_epi64x(static_cast<long long>(word))};
    }

    HASHLANES_INLINE static v256 load_repeated(const std::byte* from) {
        return v256{_mm256_broadcastsi128_si256(v128::load(from).raw)};
    }

    // A blend runs on any port. An insert, which compilers would make of it, takes an AES port on
    // Zen.
    HASHLANES_INLINE static v256 load_halves(const std::byte* low, const std::byte* high) {
        __m256i upper = load_repeated(high).raw;
        HASHLANES_HIDE("v", upper);
        return v256{_mm256_blend_epi32(_mm256_castsi128_si256(v128::load(low).raw), upper, 0xf0)};
    }

    // The same for 32 bytes of each, where every blend can take one operand from memory.
    HASHLANES_INLINE static vector_pair<v256> load_halves_twice(const std::byte* low,
                                                                const std::byte* high) {
        __m256i upper = load_repeated(high).raw;
        __m256i lower = _mm256_zextsi128_si256(v128::load(low + 16).raw);
        HASHLANES_HIDE("v", upper);
        HASHLANES_HIDE("v", lower);
        return {v256{_mm256_blend_epi32(upper, load(low).raw, 0x0f)},
                v256{_mm256_blend_epi32(lower, load(high).raw, 0xf0)}};
    }
};

HASHLANES_INLINE void store(std::byte* to, v256 x) {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), x.raw);
}

HASHLANES_INLINE v256 opaque(v256 x) {
    HASHLANES_HIDE("v", x.raw);
    return x;
}

HASHLANES_INLINE v256 in_order(v256 x) {
    HASHLANES_AWAIT("v", x.raw);
    return x;
}

HASHLANES_INLINE v256 operator+(v256 x, v256 y) { return v256{_mm256_add_epi32(x.raw, y.raw)}; }
HASHLANES_INLINE v256 operator-(v256 x, v256 y) { return v256{_mm256_sub_epi32(x.raw, y.raw)}; }
HASHLANES_INLINE v256 operator^(v256 x, v256 y) { return v256{_mm256_xor_si256(x.raw, y.raw)}; }
HASHLANES_INLINE v256 operator&(v256 x, v256 y) { return v256{_mm256_and_si256(x.raw, y.raw)}; }
HASHLANES_INLINE v256 operator|(v256 x, v256 y) { return v256{_mm256_or_si256(x.raw, y.raw)}; }
HASHLANES_INLINE v256 and_not(v256 x, v256 y) { return v256{_mm256_andnot_si256(y.raw, x.raw)}; }
HASHLANES_INLINE v256 add64(v256 x, v256 y) { return v256{_mm256_add_epi64(x.raw, y.raw)}; }
HASHLANES_INLINE v256 multiply_even(v256 x, v256 y) { return v256{_mm256_mul_epu32(x.raw, y.raw)}; }
HASHLANES_INLINE v256 odd_words(v256 x) { return v256{_mm256_srli_epi64(x.raw, 32)}; }
HASHLANES_INLINE v256 zip_low32(v256 x, v256 y) {
    return v256{_mm256_unpacklo_epi32(x.raw, y.raw)};
}
HASHLANES_INLINE v256 zip_high32(v256 x, v256 y) {
    return v256{_mm256_unpackhi_epi32(x.raw, y.raw)};
}
HASHLANES_INLINE v256 zip_low64(v256 x, v256 y) {
    return v256{_mm256_unpacklo_epi64(x.raw, y.raw)};
}
HASHLANES_INLINE v256 zip_high64(v256 x, v256 y) {
    return v256{_mm256_unpackhi_epi64(x.raw, y.raw)};
}

template <int Bits>
HASHLANES_INLINE v256 shift_left(v256 x) {
    return v256{_mm256_slli_epi32(x.raw, Bits)};
}

template <int Bits>
HASHLANES_INLINE v256 shift_right(v256 x) {
    return v256{_mm256_srli_epi32(x.raw, Bits)};
}

template <int Bits>
HASHLANES_INLINE v128 shift_right64(v128 x) {
    return v128{_mm_srli_epi64(x.raw, Bits)};
}

template <int Bits>
HASHLANES_INLINE v256 shift_right64(v256 x) {
    return v256{_mm256_srli_epi64(x.raw, Bits)};
}

template <int Bits, class V>
HASHLANES_INLINE V rotate_left64(V x) {
    if constexpr (V::slices == 1) {
        return V{_mm_slli_epi64(x.raw, Bits)} ^ shift_right64<64 - Bits>(x);
    } else {
        return V{_mm256_slli_epi64(x.raw, Bits)} ^ shift_right64<64 - Bits>(x);
    }
}

// The high half of `x`, then the low half of `y`.
HASHLANES_INLINE v128 middle64(v128 x, v128 y) { return v128{_mm_alignr_epi8(y.raw, x.raw, 8)}; }

template <int A, int B, int C, int D>
HASHLANES_INLINE v256 permute_words(v256 x) {
    return v256{_mm256_shuffle_epi32(x.raw, A | B << 2 | C << 4 | D << 6)};
}

HASHLANES_INLINE v256 shuffle_bytes(v256 x, v256 sources) {
    return v256{_mm256_shuffle_epi8(x.raw, sources.raw)};
}

HASHLANES_INLINE v256 swap_bytes(v256 x) { return shuffle_bytes(x, swapped_words); }

template <int Bits>
    requires(Bits == 16)
HASHLANES_INLINE v256 rotate_left(v256 x) {
    constexpr slice_pattern halves_swapped{{2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13}};
    return shuffle_bytes(x,
                         opaque(v256::load(halves_swapped.repeated.data()))); // Or clang uses two.
}

template <class V>
HASHLANES_INLINE V rotate_by(V x, V bits) {
    return V{_mm256_sllv_epi32(x.raw, bits.raw)} | V{_mm256_srlv_epi32(x.raw, (V{32U} - bits).raw)};
}

HASHLANES_INLINE v256 join(v128 low, v128 high) {
    return v256{_mm256_inserti128_si256(_mm256_castsi128_si256(low.raw), high.raw, 1)};
}

HASHLANES_INLINE v128 low_half(v256 x) { return v128{_mm256_castsi256_si128(x.raw)}; }
HASHLANES_INLINE v128 high_half(v256 x) { return v128{_mm256_extracti128_si256(x.raw, 1)}; }

// The low half of `x` and the high half of `y`.
HASHLANES_INLINE v256 blend_halves(v256 x, v256 y) {
    return v256{_mm256_blend_epi32(x.raw, y.raw, 0xf0)};
}

// Slice i of the result is slice i ^ 1.
HASHLANES_INLINE v256 swap_slices(v256 x) {
    // Given one operand twice, compilers pick VPERMQ, which takes twice as long on Zen.
    return v256{_mm256_permute2x128_si256(x.raw, opaque(x).raw, 0x21)};
}

// Word i of the result is word i ^ 5. In two steps, since VPERMD is slow before Zen 4.
template <class V>
HASHLANES_INLINE V swap_slices_and_words(V x) {
    return swap_slices(permute_words<1, 0, 3, 2>(x));
}

HASHLANES_INLINE v256 swap_middle64(v256 x) { return v256{_mm256_permute4x64_epi64(x.raw, 0xd8)}; }
