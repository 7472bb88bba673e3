// The SHA extensions, as the units that kernels/sha_instructions.inl drives.

// The instructions want words in reverse order, and take e from the a of four rounds before.
struct sha1_unit {
    v128 abcd;
    v128 e; // Between rounds, an earlier `abcd`.

    HASHLANES_INLINE static sha1_unit from_words(vector_pair<v128> words) {
        return {reverse(words.first), reverse(words.second)};
    }

    [[nodiscard]] HASHLANES_INLINE vector_pair<v128> to_words() const {
        return {reverse(abcd), reverse(e)};
    }

    HASHLANES_INLINE static v128 message_words(v128 data) {
        constexpr slice_pattern reversed{{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}};
        return shuffle_bytes(data, reversed);
    }

    HASHLANES_INLINE static v128 extend(v128 w0, v128 w1, v128 w2, v128 w3) {
        return v128{
            _mm_sha1msg2_epu32((v128{_mm_sha1msg1_epu32(w0.raw, w1.raw)} ^ w2).raw, w3.raw)};
    }

    template <std::size_t Quad>
    HASHLANES_INLINE void four_rounds(v128 w, const std::uint32_t*) {
        const v128 w_plus_e = Quad == 0 ? e + w : v128{_mm_sha1nexte_epu32(e.raw, w.raw)};
        e = opaque(abcd); // Copied now, or the copy lands on the critical path.
        abcd = in_order(v128{_mm_sha1rnds4_epu32(abcd.raw, w_plus_e.raw, Quad / 5)});
    }

    HASHLANES_INLINE void add(const sha1_unit& before) {
        abcd = abcd + before.abcd;
        e = v128{_mm_sha1nexte_epu32(e.raw, before.e.raw)};
    }

private:
    HASHLANES_INLINE static v128 reverse(v128 x) { return permute_words<3, 2, 1, 0>(x); }
};

// The names list words from the highest down.
struct sha256_unit {
    v128 abef;
    v128 cdgh;

    HASHLANES_INLINE static sha256_unit from_words(vector_pair<v128> words) {
        return {swap_pairs(zip_low64(words.second, words.first)),
                swap_pairs(zip_high64(words.second, words.first))};
    }

    [[nodiscard]] HASHLANES_INLINE vector_pair<v128> to_words() const {
        return {swap_pairs(zip_high64(abef, cdgh)), swap_pairs(zip_low64(abef, cdgh))};
    }

    HASHLANES_INLINE static v128 message_words(v128 data) { return swap_bytes(data); }

    HASHLANES_INLINE static v128 extend(v128 w0, v128 w1, v128 w2, v128 w3) {
        const v128 partial =
            v128{_mm_sha256msg1_epu32(w0.raw, w1.raw)} + v128{_mm_alignr_epi8(w3.raw, w2.raw, 4)};
        return v128{_mm_sha256msg2_epu32(partial.raw, w3.raw)};
    }

    template <std::size_t Quad>
    HASHLANES_INLINE void four_rounds(v128 w, const std::uint32_t* k) {
        const v128 w_plus_k = w + v128::load(reinterpret_cast<const std::byte*>(k + 4 * Quad));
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
