// PCLMULQDQ and VPCLMULQDQ, for whichever widths the target has.

// In each slice, the carry-less product of half `X` of `x` and half `Y` of `y`.
template <int X, int Y, class V>
HASHLANES_INLINE V multiply_carryless(V x, V y) {
    if constexpr (V::slices == 1) {
        return V{_mm_clmulepi64_si128(x.raw, y.raw, X | Y << 4)};
    } else if constexpr (V::slices == 2) {
        return V{_mm256_clmulepi64_epi128(x.raw, y.raw, X | Y << 4)};
    } else {
        return V{_mm512_clmulepi64_epi128(x.raw, y.raw, X | Y << 4)};
    }
}
