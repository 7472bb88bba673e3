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
    std::array<aes_state<V>, 8> x; // X[1] to X[8].

    HASHLANES_INLINE constexpr void round(V a, V b, V c, V d) {
        const V next_x0 = x0 ^ c ^ settle(x[7]);
        x[7] = aes_round(x[6], d);
        x[6] = aes_round(x[5], b);
        x[5] = aes_round(x[4], b);
        x[4] = aes_round(x[3], a);
        x[3] = aes_round(x[2], a);
        x[2] = aes_round(x[1], e2 ^ e3);
        x[1] = aes_round(x[0], d);
        x[0] = aes_round(add_key(x0, zero<V>()), d);
        x0 = next_x0;
        e3 = e2;
        e2 = e1;
        e1 = b ^ c1;
        c1 = c;
    }

    HASHLANES_INLINE constexpr void absorb(const std::byte* const* data, std::size_t at) {
        const vector_pair<V> cd = load_each_pair<V>(data, at + 32);
        const vector_pair<V> ab = load_each_pair<V>(data, at);
        round(ab.first, ab.second, cd.first, cd.second);
    }

    // Flushes the history with four zero blocks, and gives the words that go into the tag.
    HASHLANES_INLINE constexpr std::array<V, chains> drain() {
        HASHLANES_UNROLL
        for (int block = 0; block < 4; ++block) {
            round(zero<V>(), zero<V>(), zero<V>(), zero<V>());
        }
        return {x0,           settle(x[0]), settle(x[1]), settle(x[2]), settle(x[3]),
                settle(x[4]), settle(x[5]), settle(x[6]), settle(x[7])};
    }

    HASHLANES_INLINE static constexpr lemac_rounds from_words(const std::array<V, state_words>& w) {
        lemac_rounds state{w[0], w[1], w[2], w[3], w[4], {}};
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < state.x.size(); ++i) {
            state.x[i] = add_key(w[5 + i], zero<V>());
        }
        return state;
    }

    [[nodiscard]] HASHLANES_INLINE constexpr std::array<V, state_words> to_words() const {
        std::array<V, state_words> words{c1, e1, e2, e3, x0};
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < x.size(); ++i) {
            words[5 + i] = settle(x[i]);
        }
        return words;
    }
};
