// PetitMac's round function (ToSC 2024(2)).

template <class V>
struct petitmac_rounds {
    using vector = V;
    static constexpr std::size_t block_size = 16;
    static constexpr std::size_t state_words = 6;
    static constexpr std::size_t keyed_words = 1;
    static constexpr std::size_t chains = 6;

    V r0, r1, r2, r3, r4;
    aes_state<V> y;

    template <class Words>
    HASHLANES_INLINE constexpr void load(const Words& words) {
        *this = {words[0], words[1], words[2], words[3], words[4], unsettled(words[5])};
    }

    HASHLANES_INLINE constexpr void save(std::byte* const* to) const {
        store_aes_words(to, r0, r1, r2, r3, r4, settle(y));
    }

    template <class Words>
    HASHLANES_INLINE constexpr void absorb(const Words& block) {
        const V m = block[0];
        const V u = m ^ r3;
        *this = {u, r4 ^ u, r4 ^ r0, r1, r2, aes_round(aes_round(y, m ^ r4), u)};
    }

    [[nodiscard]] HASHLANES_INLINE constexpr std::array<V, chains> drain() const {
        return {settle(y), r0, r1, r2, r3, r4};
    }
};
