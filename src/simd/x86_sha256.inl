// The SHA extensions for SHA-256, as a unit that kernels/sha_instructions.inl drives.

// The names list words from the highest down.
struct sha256_unit {
    using rounds = sha256_rounds;

    v128 abef;
    v128 cdgh;

    HASHLANES_INLINE static sha256_unit from_words(std::array<v128, 2> words) {
        return {swap_pairs(zip_low64(words[1], words[0])),
                swap_pairs(zip_high64(words[1], words[0]))};
    }

    [[nodiscard]] HASHLANES_INLINE std::array<v128, 2> to_words() const {
        return {swap_pairs(zip_high64(abef, cdgh)), swap_pairs(zip_low64(abef, cdgh))};
    }

    HASHLANES_INLINE static v128 message_words(v128 data) { return swap_bytes(data); }

    template <std::size_t Step>
    HASHLANES_INLINE static v128 extend(const std::array<v128, 4>& w, v128 newest) {
        const v128 partial = v128{_mm_sha256msg1_epu32(w[Step % 4].raw, w[(Step + 1) % 4].raw)} +
                             v128{_mm_alignr_epi8(newest.raw, w[(Step + 2) % 4].raw, 4)};
        return v128{_mm_sha256msg2_epu32(partial.raw, newest.raw)};
    }

    template <std::size_t Step>
    HASHLANES_INLINE void step(v128 w, const std::uint32_t* k) {
        const v128 w_plus_k = w + v128::load(reinterpret_cast<const std::byte*>(k + 4 * Step));
        cdgh = v128{_mm_sha256rnds2_epu32(cdgh.raw, abef.raw, w_plus_k.raw)};
        abef = in_order(v128{
            _mm_sha256rnds2_epu32(abef.raw, cdgh.raw, permute_words<2, 3, 0, 0>(w_plus_k).raw)});
    }

    HASHLANES_INLINE void add(const sha256_unit& before) {
        abef = abef + before.abef;
        cdgh = cdgh + before.cdgh;
    }

private:
    HASHLANES_INLINE static v128 swap_pairs(v128 x) { return permute_words<1, 0, 3, 2>(x); }
};
