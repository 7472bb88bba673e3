// AArch64 NEON. detail/simd/portable.inl says what the operations mean.

#include <hashlanes/detail/simd/words.inl>

struct v128 {
    static constexpr std::size_t slices = 1;

    uint32x4_t raw;

    v128() = default;
    HASHLANES_INLINE explicit v128(uint32x4_t value) { raw = value; }
    HASHLANES_INLINE explicit v128(std::uint32_t word) { raw = vdupq_n_u32(word); }

    // Named, since MSVC gives all NEON vectors one type.
    HASHLANES_INLINE static v128 from8(uint8x16_t x) { return v128{vreinterpretq_u32_u8(x)}; }
    HASHLANES_INLINE static v128 from64(uint64x2_t x) { return v128{vreinterpretq_u32_u64(x)}; }
    [[nodiscard]] HASHLANES_INLINE uint8x16_t as8() const { return vreinterpretq_u8_u32(raw); }
    [[nodiscard]] HASHLANES_INLINE uint64x2_t as64() const { return vreinterpretq_u64_u32(raw); }

    HASHLANES_INLINE static v128 load(const std::byte* from) {
        return from8(vld1q_u8(reinterpret_cast<const std::uint8_t*>(from)));
    }

    HASHLANES_INLINE static v128 repeat64(std::uint64_t word) { return from64(vdupq_n_u64(word)); }

    HASHLANES_INLINE static v128 from_halves(std::uint64_t low, std::uint64_t high) {
        return from64(vcombine_u64(vcreate_u64(low), vcreate_u64(high)));
    }
};

HASHLANES_INLINE void store(std::byte* to, v128 x) {
    vst1q_u8(reinterpret_cast<std::uint8_t*>(to), x.as8());
}

HASHLANES_INLINE v128 opaque(v128 x) {
    HASHLANES_HIDE("w", x.raw);
    return x;
}

HASHLANES_INLINE v128 in_order(v128 x) {
    HASHLANES_AWAIT("w", x.raw);
    return x;
}

HASHLANES_INLINE v128 operator+(v128 x, v128 y) { return v128{vaddq_u32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 operator-(v128 x, v128 y) { return v128{vsubq_u32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 operator^(v128 x, v128 y) { return v128{veorq_u32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 and_not(v128 x, v128 y) { return v128{vbicq_u32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 add64(v128 x, v128 y) { return v128::from64(vaddq_u64(x.as64(), y.as64())); }
HASHLANES_INLINE v128 odd_words(v128 x) { return v128::from64(vshrq_n_u64(x.as64(), 32)); }
HASHLANES_INLINE v128 zip_low32(v128 x, v128 y) { return v128{vzip1q_u32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 zip_high32(v128 x, v128 y) { return v128{vzip2q_u32(x.raw, y.raw)}; }
HASHLANES_INLINE v128 zip_low64(v128 x, v128 y) {
    return v128::from64(vzip1q_u64(x.as64(), y.as64()));
}
HASHLANES_INLINE v128 zip_high64(v128 x, v128 y) {
    return v128::from64(vzip2q_u64(x.as64(), y.as64()));
}
HASHLANES_INLINE v128 swap_bytes(v128 x) { return v128::from8(vrev32q_u8(x.as8())); }

HASHLANES_INLINE v128 multiply_even(v128 x, v128 y) {
    return v128::from64(vmull_u32(vmovn_u64(x.as64()), vmovn_u64(y.as64())));
}

HASHLANES_INLINE v128 shuffle_bytes(v128 x, v128 sources) {
    return v128::from8(vqtbl1q_u8(x.as8(), sources.as8()));
}

HASHLANES_INLINE v128 choose(v128 mask, v128 x, v128 y) {
    return v128{vbslq_u32(mask.raw, x.raw, y.raw)};
}
HASHLANES_INLINE v128 add_chosen(v128 sum, v128 mask, v128 x, v128 y) {
    return sum + choose(mask, x, y);
}
HASHLANES_INLINE v128 majority(v128 x, v128 y, v128 z) { return choose(y ^ z, x, y); }

template <int Bits>
HASHLANES_INLINE v128 shift_right(v128 x) {
    return v128{vshrq_n_u32(x.raw, Bits)};
}

template <int Bits>
HASHLANES_INLINE v128 rotate_left(v128 x) {
    if constexpr (Bits == 16) {
        return v128{vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(x.raw)))};
    } else {
        return v128{vsriq_n_u32(vshlq_n_u32(x.raw, Bits), x.raw, 32 - Bits)};
    }
}

template <int Bits>
HASHLANES_INLINE v128 shift_right64(v128 x) {
    return v128::from64(vshrq_n_u64(x.as64(), Bits));
}

template <int Bits>
HASHLANES_INLINE v128 rotate_left64(v128 x) {
    return v128::from64(vsriq_n_u64(vshlq_n_u64(x.as64(), Bits), x.as64(), 64 - Bits));
}

HASHLANES_INLINE v128 rotate_by(v128 x, v128 bits) { // A negative count shifts right.
    return v128{vshlq_u32(x.raw, vreinterpretq_s32_u32(bits.raw))} ^
           v128 { vshlq_u32(x.raw, vreinterpretq_s32_u32((bits - v128{32U}).raw)) };
}

template <int A, int B, int C, int D>
HASHLANES_INLINE v128 permute_words(v128 x) {
    if constexpr (B == (A + 1) % 4 && C == (A + 2) % 4 && D == (A + 3) % 4) {
        return v128{vextq_u32(x.raw, x.raw, A)};
    } else {
        static_assert(B == (A ^ 1) && C == (A ^ 2) && D == (A ^ 3), "no kernel needs other orders");
        const v128 swapped{vrev64q_u32(x.raw)};
        return A == 1 ? swapped : permute_words<2, 3, 0, 1>(swapped);
    }
}

#include "simd/common.inl"
