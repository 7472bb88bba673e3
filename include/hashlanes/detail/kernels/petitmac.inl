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

    HASHLANES_INLINE constexpr void absorb(const std::byte* const* data, std::size_t at) {
        const V m = load_each<V>(data, at);
        const V u = m ^ r3;
        *this = {u, r4 ^ u, r4 ^ r0, r1, r2, aes_round(aes_round(y, m ^ r4), u)};
    }

    [[nodiscard]] HASHLANES_INLINE constexpr std::array<V, chains> drain() const {
        return {settle(y), r0, r1, r2, r3, r4};
    }

    HASHLANES_INLINE static constexpr petitmac_rounds
    from_words(const std::array<V, state_words>& w) {
        return {w[0], w[1], w[2], w[3], w[4], add_key(w[5], zero<V>())};
    }

    [[nodiscard]] HASHLANES_INLINE constexpr std::array<V, state_words> to_words() const {
        return {r0, r1, r2, r3, r4, settle(y)};
    }
};
