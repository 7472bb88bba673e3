// SHA-1's compression function (FIPS 180-4).

struct sha1_rounds {
    using word = std::uint32_t;
    static constexpr bool big_endian = true;
    static constexpr std::size_t state_words = 5;
    static constexpr std::size_t schedule_words = 80;
    static constexpr std::array<word, 5> initial{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476,
                                                 0xc3d2e1f0};
    static constexpr std::array<word, 4> constants{0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};

    template <class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void compress(word_groups<Word, Groups, 8>& state,
                                                    message_schedule<Word, Groups, 80>& w,
                                                    Reader& next) {
        const word* const k = round_constants<Word>(constants);
        twenty_rounds<0>(state, w.data(), Word{k[0]}, next);
        twenty_rounds<1>(state, w.data(), Word{k[1]}, next);
        twenty_rounds<2>(state, w.data(), Word{k[2]}, next);
        HASHLANES_UNROLL
        for (std::size_t t = 60; t < 64; ++t) {
            extend(&w[t]);
        }
        twenty_rounds<3>(state, w.data(), Word{k[3]}, next);
    }

private:
    // Writes W[t + 16], given the address of W[t].
    template <class Word, std::size_t Groups>
    HASHLANES_INLINE static constexpr void extend(std::array<Word, Groups>* w) {
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            w[16][group] =
                rotate_left<1>(xor3(w[8][group], w[2][group], w[0][group]) ^ w[13][group]);
        }
    }

    // Round t, where `Stage` is t / 20 and `Turn` is t % 5. The words stay, and their names move.
    template <std::size_t Stage, std::size_t Turn, class Word>
    HASHLANES_INLINE static constexpr void round(std::array<Word, 8>& state, Word w_plus_k) {
        const Word a = state[(5 - Turn) % 5];
        Word& b = state[(6 - Turn) % 5];
        const Word c = state[(7 - Turn) % 5];
        const Word d = state[(8 - Turn) % 5];
        Word& e = state[(9 - Turn) % 5];

        const Word rotated_b = rotate_left<30>(b); // First, so that the function may overwrite b.
        Word sum = opaque(e + w_plus_k);
        if constexpr (Stage == 0) {
            sum = sum + choose(b, c, d);
        } else if constexpr (Stage == 2) {
            sum = sum + majority(b, c, d);
        } else {
            sum = sum + xor3(b, c, d);
        }
        e = opaque(sum) + rotate_left<5>(a);
        b = rotated_b;
    }

    template <std::size_t Stage, std::size_t Turn = 0, class Word, std::size_t Groups>
    HASHLANES_INLINE static constexpr void five_rounds(word_groups<Word, Groups, 8>& state,
                                                       std::array<Word, Groups>* w, Word k) {
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            round<Stage, Turn>(state[group], w[Turn][group] + k);
        }
        if constexpr (Stage < 3) {
            extend(w + Turn);
        }
        if constexpr (Turn < 4) {
            // Only AVX-512 has registers to spare for words of the schedule.
            five_rounds<Stage, Turn + 1>(state, sizeof(Word) == 64 ? w : &in_memory(*w), k);
        }
    }

    // A loop, since 80 rounds of several groups would not fit into the decoded-instruction cache.
    template <std::size_t Stage, class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void twenty_rounds(word_groups<Word, Groups, 8>& state,
                                                         std::array<Word, Groups>* w, Word k,
                                                         Reader& next) {
        for (std::size_t step = 4 * Stage; step < 4 * Stage + 4; step = opaque(step + 1)) {
            if constexpr (Stage < 3) {
                next.template gather<12>(step);
            } else {
                next.template transpose<4>(step - 12);
            }
            five_rounds<Stage>(state, w + 5 * step, k);
        }
    }
};
