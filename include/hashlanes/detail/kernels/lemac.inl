// LeMac's round function, as corrected by its authors after ToSC 2024(2).

template <class V>
struct lemac_rounds {
    using vector = V;
    static constexpr std::size_t block_size = 64;
    static constexpr std::size_t state_words = 13;
    static constexpr std::size_t keyed_words = 9;
    static constexpr std::size_t chains = 9;

    V c1, e1, e2, e3; // c of the block before, and e of the three before.
    V x0;
    aes_state<V> x1, x2, x3, x4, x5, x6, x7, x8;

    template <class Words>
    HASHLANES_INLINE constexpr void load(const Words& words) {
        c1 = words[0];
        e1 = words[1];
        e2 = words[2];
        e3 = words[3];
        x0 = words[4];
        x1 = unsettled(words[5]);
        x2 = unsettled(words[6]);
        x3 = unsettled(words[7]);
        x4 = unsettled(words[8]);
        x5 = unsettled(words[9]);
        x6 = unsettled(words[10]);
        x7 = unsettled(words[11]);
        x8 = unsettled(words[12]);
    }

    HASHLANES_INLINE constexpr void save(std::byte* const* to) const {
        store_aes_words(to, c1, e1, e2, e3, x0, settle(x1), settle(x2), settle(x3), settle(x4),
                        settle(x5), settle(x6), settle(x7), settle(x8));
    }

    // In this order, half a block at a time, two lanes fit into 16 registers.
    template <class Words>
    HASHLANES_INLINE constexpr void absorb(const Words& block) {
        const aes_state<V> next_x3 = in_order(aes_round(x2, e2 ^ e3));
        const auto [a, b] = block.pair(0);
        const V e = in_order(b ^ c1);
        const aes_state<V> next_x7 = in_order(aes_round(x6, b));
        x6 = in_order(aes_round(x5, b));
        x5 = in_order(aes_round(x4, a));
        x4 = in_order(aes_round(x3, a));
        x3 = next_x3;

        const auto [c, d] = block.pair(2);
        x2 = in_order(aes_round(x1, d));
        x1 = in_order(aes_round(unsettled(x0), d));
        x0 = in_order(xor3(settle(x8), x0, c));
        x8 = in_order(aes_round(x7, d));
        x7 = next_x7;

        e3 = e2;
        e2 = e1;
        e1 = e;
        c1 = c;
    }

    // Flushes the history with four zero blocks, and gives the words that go into the tag.
    HASHLANES_INLINE constexpr std::array<V, chains> drain() {
        HASHLANES_UNROLL
        for (int block = 0; block < 4; ++block) {
            absorb(zero_words<V>{});
        }
        return {x0,         settle(x1), settle(x2), settle(x3), settle(x4),
                settle(x5), settle(x6), settle(x7), settle(x8)};
    }
};
