// The Armv8 instructions for SHA-256, as a unit that kernels/sha_instructions.inl drives.

struct sha256_unit {
    using rounds = sha256_rounds;

    v128 abcd;
    v128 efgh;

    HASHLANES_INLINE static sha256_unit from_words(std::array<v128, 2> words) {
        return {words[0], words[1]};
    }

    [[nodiscard]] HASHLANES_INLINE std::array<v128, 2> to_words() const { return {abcd, efgh}; }

    HASHLANES_INLINE static v128 message_words(v128 data) { return swap_bytes(data); }

    template <std::size_t Step>
    HASHLANES_INLINE static v128 extend(const std::array<v128, 4>& w, v128 newest) {
        return v128{vsha256su1q_u32(vsha256su0q_u32(w[Step % 4].raw, w[(Step + 1) % 4].raw),
                                    w[(Step + 2) % 4].raw, newest.raw)};
    }

    template <std::size_t Step>
    HASHLANES_INLINE void step(v128 w, const std::uint32_t* k) {
        const v128 w_plus_k = w + v128{vld1q_u32(k + 4 * Step)};
        const v128 old_abcd = opaque(abcd); // Copied now, or the copy lands on the critical path.
        abcd = v128{vsha256hq_u32(abcd.raw, efgh.raw, w_plus_k.raw)};
        efgh = v128{vsha256h2q_u32(efgh.raw, old_abcd.raw, w_plus_k.raw)};
    }

    HASHLANES_INLINE void add(const sha256_unit& before) {
        abcd = abcd + before.abcd;
        efgh = efgh + before.efgh;
    }
};
