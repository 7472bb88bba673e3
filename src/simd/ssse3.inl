// SSSE3: SSE2 and byte shuffles.

#include "simd/sse2.inl"

HASHLANES_INLINE v128 shuffle_bytes(v128 x, v128 sources) {
    return v128{_mm_shuffle_epi8(x.raw, sources.raw)};
}

HASHLANES_INLINE v128 swap_bytes(v128 x) { return shuffle_bytes(x, swapped_words); }

HASHLANES_INLINE v128 rotate_by(v128 x, v128 bits) {
    return v128{_mm_sll_epi32(x.raw, odd_words(bits).raw)} |
           v128{_mm_srl_epi32(x.raw, odd_words(v128{32U} - bits).raw)};
}
