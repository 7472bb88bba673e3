// The Armv8 instructions for SHA-1, as a unit that kernels/sha_instructions.inl drives.

struct sha1_unit {
    using rounds = sha1_rounds;

    v128 abcd;
    std::uint32_t e;

    HASHLANES_INLINE static sha1_unit from_words(std::array<v128, 2> words) {
        return {words[0], vgetq_lane_u32(words[1].raw, 0)};
    }

    [[nodiscard]] HASHLANES_INLINE std::array<v128, 2> to_words() const {
        return {abcd, v128::from_halves(e, 0)};
    }

    HASHLANES_INLINE static v128 message_words(v128 data) { return swap_bytes(data); }

    template <std::size_t Step>
    HASHLANES_INLINE static v128 extend(const std::array<v128, 4>& w, v128 newest) {
        return v128{vsha1su1q_u32(
            vsha1su0q_u32(w[Step % 4].raw, w[(Step + 1) % 4].raw, w[(Step + 2) % 4].raw),
            newest.raw)};
    }

    template <std::size_t Step>
    HASHLANES_INLINE void step(v128 w, const std::uint32_t* k) {
        const v128 w_plus_k = w + v128{k[Step / 5]};
        const std::uint32_t next_e = vsha1h_u32(vgetq_lane_u32(abcd.raw, 0));
        if constexpr (Step / 5 == 0) {
            abcd = v128{vsha1cq_u32(abcd.raw, e, w_plus_k.raw)};
        } else if constexpr (Step / 5 == 2) {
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
