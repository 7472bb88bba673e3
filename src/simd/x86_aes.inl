// AES-NI and VAES, for whichever widths the target has. portable_aes.hpp gives the meanings.

template <class V>
HASHLANES_INLINE V add_key(V x, V key) {
    return x ^ key;
}

template <class V>
HASHLANES_INLINE V settle(V x) {
    return x;
}

template <class V>
HASHLANES_INLINE V aes_round(V x, V key) {
    if constexpr (V::slices == 1) {
        return V{_mm_aesenc_si128(x.raw, key.raw)};
    } else if constexpr (V::slices == 2) {
        return V{_mm256_aesenc_epi128(x.raw, key.raw)};
    } else {
        return V{_mm512_aesenc_epi128(x.raw, key.raw)};
    }
}

template <class V>
HASHLANES_INLINE V aes_last_round(V x, V key) {
    if constexpr (V::slices == 1) {
        return V{_mm_aesenclast_si128(x.raw, key.raw)};
    } else if constexpr (V::slices == 2) {
        return V{_mm256_aesenclast_epi128(x.raw, key.raw)};
    } else {
        return V{_mm512_aesenclast_epi128(x.raw, key.raw)};
    }
}
