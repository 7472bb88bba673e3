// The compression function of SHA-256 and SHA-512 (FIPS 180-4). A `Variant` gives the word, the
// constants and the distances of the four sigma functions.

template <class Variant>
struct sha2_rounds : Variant {
    static constexpr bool big_endian = true;
    static constexpr std::size_t state_words = 8;
    static constexpr std::size_t schedule_words = Variant::constants.size();

    // Loops of eight rounds, since all of them would not fit into the decoded-instruction cache.
    template <class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void
    compress(word_groups<Word, Groups, 8>& state, message_schedule<Word, Groups, schedule_words>& w,
             Reader& next) {
        const auto* const k = opaque(Variant::constants.data());
        constexpr std::size_t extending = schedule_words - 16;
        for (std::size_t t = 0; t < extending; t = opaque(t + 8)) {
            next.template gather<extending / 8>(t / 8);
            eight_rounds<true>(state, &w[t], k + t);
        }
        for (std::size_t t = extending; t < schedule_words; t = opaque(t + 8)) {
            next.template transpose<2>((t - extending) / 8);
            eight_rounds<false>(state, &w[t], k + t);
        }
    }

    // Round t, where `Turn` is t % 8. The words stay in place, and their names move.
    template <std::size_t Turn, class Word>
    HASHLANES_INLINE static constexpr void round(std::array<Word, 8>& state, Word w_plus_k) {
        const Word a = state[(8 - Turn) % 8];
        const Word b = state[(9 - Turn) % 8];
        const Word c = state[(10 - Turn) % 8];
        Word& d = state[(11 - Turn) % 8];
        const Word e = state[(12 - Turn) % 8];
        const Word f = state[(13 - Turn) % 8];
        const Word g = state[(14 - Turn) % 8];
        Word& h = state[(15 - Turn) % 8];

        const Word t1 =
            opaque(opaque(h + w_plus_k) + choose(e, f, g)) + big_sigma<Variant::big_sigma1>(e);
        d = d + t1;
        h = opaque(t1 + majority(a, b, c)) + big_sigma<Variant::big_sigma0>(a);
    }

    // W[t + 16], from W[t], W[t + 1], W[t + 9] and W[t + 14].
    template <class Word>
    HASHLANES_INLINE static constexpr Word next_word(Word w0, Word w1, Word w9, Word w14) {
        return opaque(w0 + small_sigma<Variant::small_sigma0>(w1) + w9) +
               small_sigma<Variant::small_sigma1>(w14);
    }

private:
    template <std::array<int, 3> By, class Word>
    HASHLANES_INLINE static constexpr Word big_sigma(Word x) {
        return xor3(rotate_right<By[0]>(x), rotate_right<By[1]>(x), rotate_right<By[2]>(x));
    }

    template <std::array<int, 3> By, class Word>
    HASHLANES_INLINE static constexpr Word small_sigma(Word x) {
        return xor3(rotate_right<By[0]>(x), rotate_right<By[1]>(x), shift_right<By[2]>(x));
    }

    template <bool Extends, std::size_t Turn = 0, class Word, std::size_t Groups>
    HASHLANES_INLINE static constexpr void eight_rounds(word_groups<Word, Groups, 8>& state,
                                                        std::array<Word, Groups>* w,
                                                        const typename Variant::word* k) {
        const Word constant{k[Turn]};
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            round<Turn>(state[group], w[Turn][group] + constant);
        }
        if constexpr (Extends) {
            HASHLANES_UNROLL
            for (std::size_t group = 0; group < Groups; ++group) {
                w[Turn + 16][group] = next_word(w[Turn][group], w[Turn + 1][group],
                                                w[Turn + 9][group], w[Turn + 14][group]);
            }
        }
        if constexpr (Turn < 7) {
            eight_rounds<Extends, Turn + 1>(state, &in_memory(*w), k);
        }
    }
};
