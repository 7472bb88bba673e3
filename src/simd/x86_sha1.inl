// The SHA extensions for SHA-1, as a unit that kernels/sha_instructions.inl drives.

// The instructions want words in reverse order, and take e from the a of four rounds before.
struct sha1_unit {
    using rounds = sha1_rounds;

    v128 abcd;
    v128 e; // Between rounds, an earlier `abcd`.

    HASHLANES_INLINE static sha1_unit from_words(std::array<v128, 2> words) {
        return {reverse(words[0]), reverse(words[1])};
    }

    [[nodiscard]] HASHLANES_INLINE std::array<v128, 2> to_words() const {
        return {reverse(abcd), reverse(e)};
    }

    HASHLANES_INLINE static v128 message_words(v128 data) {
        constexpr slice_pattern reversed{{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}};
        return shuffle_bytes(data, reversed);
    }

    template <std::size_t Step>
    HASHLANES_INLINE static v128 extend(const std::array<v128, 4>& w, v128 newest) {
        return v128{_mm_sha1msg2_epu32(
            (v128{_mm_sha1msg1_epu32(w[Step % 4].raw, w[(Step + 1) % 4].raw)} ^ w[(Step + 2) % 4])
                .raw,
            newest.raw)};
    }

    template <std::size_t Step>
    HASHLANES_INLINE void step(v128 w, const std::uint32_t*) {
        const v128 w_plus_e = Step == 0 ? e + w : v128{_mm_sha1nexte_epu32(e.raw, w.raw)};
        e = opaque(abcd); // Copied now, or the copy lands on the critical path.
        abcd = in_order(v128{_mm_sha1rnds4_epu32(abcd.raw, w_plus_e.raw, Step / 5)});
    }

    HASHLANES_INLINE void add(const sha1_unit& before) {
        abcd = abcd + before.abcd;
        e = v128{_mm_sha1nexte_epu32(e.raw, before.e.raw)};
    }

private:
    HASHLANES_INLINE static v128 reverse(v128 x) { return permute_words<3, 2, 1, 0>(x); }
};
