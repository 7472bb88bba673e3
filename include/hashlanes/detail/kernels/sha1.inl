// SHA-1's compression function (FIPS 180-4).

struct sha1_rounds {
    static constexpr bool big_endian = true;
    static constexpr std::array<std::uint32_t, 5> initial{0x67452301, 0xefcdab89, 0x98badcfe,
                                                          0x10325476, 0xc3d2e1f0};
    static constexpr std::array<std::uint32_t, 4> constants{0x5a827999, 0x6ed9eba1, 0x8f1bbcdc,
                                                            0xca62c1d6};

    template <class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void compress(word_groups<Word, Groups, 8>& state,
                                                    word_groups<Word, Groups, 16>& schedule,
                                                    Reader& next) {
        rounds_from<0>(state, schedule, round_constants<Word>(constants), next);
    }

private:
    // W[T], from a ring of the 16 words before it.
    template <std::size_t T, class Word>
    HASHLANES_INLINE static constexpr Word scheduled(std::array<Word, 16>& w) {
        if constexpr (T >= 16) {
            w[T % 16] = rotate_left<1>(xor3(w[(T - 8) % 16], w[(T - 14) % 16], w[T % 16]) ^
                                       w[(T - 3) % 16]);
        }
        return w[T % 16];
    }

    template <std::size_t T, class Word>
    HASHLANES_INLINE static constexpr void round(std::array<Word, 8>& state, Word w_plus_k) {
        const Word a = state[(80 - T) % 5];
        Word& b = state[(81 - T) % 5];
        const Word c = state[(82 - T) % 5];
        const Word d = state[(83 - T) % 5];
        Word& e = state[(84 - T) % 5];

        Word sum = opaque(e + w_plus_k);
        if constexpr (T / 20 == 0) {
            sum = sum + choose(b, c, d);
        } else if constexpr (T / 20 == 2) {
            sum = sum + majority(b, c, d);
        } else {
            sum = sum + xor3(b, c, d);
        }
        e = opaque(sum) + rotate_left<5>(a);
        b = rotate_left<30>(b);
    }

    template <std::size_t T, class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void rounds_from(word_groups<Word, Groups, 8>& state,
                                                       word_groups<Word, Groups, 16>& schedule,
                                                       const std::uint32_t* k, Reader& next) {
        next.template read_share<80>(T);
        const Word constant{k[T / 20]};
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            round<T>(state[group], scheduled<T>(schedule[group]) + constant);
        }
        if constexpr (T < 79) {
            rounds_from<T + 1>(state, in_memory(schedule), k, next);
        }
    }
};
