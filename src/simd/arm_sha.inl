// The Armv8 SHA instructions, as the units that kernels/sha_instructions.inl drives.

struct sha1_unit {
    v128 abcd;
    std::uint32_t e;

    HASHLANES_INLINE static sha1_unit from_words(vector_pair<v128> words) {
        return {words.first, vgetq_lane_u32(words.second.raw, 0)};
    }

    [[nodiscard]] HASHLANES_INLINE vector_pair<v128> to_words() const {
        return {abcd, v128::from_halves(e, 0)};
    }

    HASHLANES_INLINE static v128 message_words(v128 data) { return swap_bytes(data); }

    HASHLANES_INLINE static v128 extend(v128 w0, v128 w1, v128 w2, v128 w3) {
        return v128{vsha1su1q_u32(vsha1su0q_u32(w0.raw, w1.raw, w2.raw), w3.raw)};
    }

    template <std::size_t Quad>
    HASHLANES_INLINE void four_rounds(v128 w, const std::uint32_t* k) {
        const v128 w_plus_k = w + v128{k[Quad / 5]};
        const std::uint32_t next_e = vsha1h_u32(vgetq_lane_u32(abcd.raw, 0));
        if constexpr (Quad / 5 == 0) {
            abcd = v128{vsha1cq_u32(abcd.raw, e, w_plus_k.raw)};
        } else if constexpr (Quad / 5 == 2) {
            abcd = v128{vsha1mq_u32(abcd.raw, e, w_plus_k.raw)};
        } else {
            abcd = v128{vsha1pq_u32(abcd.raw, e, w_plus_k.raw)};
        }
        e = next_e;
    }

    HASHLANES_INLINE void add(const sha1_unit& before) {
        abcd = abcd + before.abcd;
        e += before.e;
    }
};

struct sha256_unit {
    v128 abcd;
    v128 efgh;

    HASHLANES_INLINE static sha256_unit from_words(vector_pair<v128> words) {
        return {words.first, words.second};
    }

    [[nodiscard]] HASHLANES_INLINE vector_pair<v128> to_words() const { return {abcd, efgh}; }

    HASHLANES_INLINE static v128 message_words(v128 data) { return swap_bytes(data); }

    HASHLANES_INLINE static v128 extend(v128 w0, v128 w1, v128 w2, v128 w3) {
        return v128{vsha256su1q_u32(vsha256su0q_u32(w0.raw, w1.raw), w2.raw, w3.raw)};
    }

    template <std::size_t Quad>
    HASHLANES_INLINE void four_rounds(v128 w, const std::uint32_t* k) {
        const v128 w_plus_k = w + v128{vld1q_u32(k + 4 * Quad)};
        const v128 old_abcd = opaque(abcd); // Copied now, or the copy lands on the critical path.
        abcd = v128{vsha256hq_u32(abcd.raw, efgh.raw, w_plus_k.raw)};
        efgh = v128{vsha256h2q_u32(efgh.raw, old_abcd.raw, w_plus_k.raw)};
    }

    HASHLANES_INLINE void add(const sha256_unit& before) {
        abcd = abcd + before.abcd;
        efgh = efgh + before.efgh;
    }
};
