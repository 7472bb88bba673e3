// The Armv8.2 instructions for SHA-512, as a unit that kernels/sha_instructions.inl drives.

struct sha512_unit {
    using rounds = sha512_rounds;

    v128 ab, cd, ef, gh;

    HASHLANES_INLINE static sha512_unit from_words(std::array<v128, 4> words) {
        return {words[0], words[1], words[2], words[3]};
    }

    [[nodiscard]] HASHLANES_INLINE std::array<v128, 4> to_words() const { return {ab, cd, ef, gh}; }

    HASHLANES_INLINE static v128 message_words(v128 data) {
        return v128::from8(vrev64q_u8(data.as8()));
    }

    template <std::size_t Step>
    HASHLANES_INLINE static v128 extend(const std::array<v128, 8>& w, v128 newest) {
        return v128::from64(
            vsha512su1q_u64(vsha512su0q_u64(w[Step % 8].as64(), w[(Step + 1) % 8].as64()),
                            newest.as64(), middle(w[(Step + 4) % 8], w[(Step + 5) % 8]).as64()));
    }

    template <std::size_t Step>
    HASHLANES_INLINE void step(v128 w, const std::uint64_t* k) {
        const v128 w_plus_k = add64(w, v128::from64(vld1q_u64(k + 2 * Step)));
        const v128 t1 = v128::from64(vsha512hq_u64(add64(middle(w_plus_k, w_plus_k), gh).as64(),
                                                   middle(ef, gh).as64(), middle(cd, ef).as64()));
        *this = {v128::from64(vsha512h2q_u64(t1.as64(), cd.as64(), ab.as64())), ab, add64(cd, t1),
                 ef};
    }

    HASHLANES_INLINE void add(const sha512_unit& before) {
        *this = {add64(ab, before.ab), add64(cd, before.cd), add64(ef, before.ef),
                 add64(gh, before.gh)};
    }

private:
    // The high word of `x`, then the low word of `y`.
    HASHLANES_INLINE static v128 middle(v128 x, v128 y) {
        return v128::from64(vextq_u64(x.as64(), y.as64(), 1));
    }
};
