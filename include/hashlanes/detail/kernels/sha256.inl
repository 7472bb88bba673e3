// SHA-256's compression function (FIPS 180-4).

struct sha256_rounds {
    static constexpr bool big_endian = true;
    static constexpr std::array<std::uint32_t, 8> initial{
        0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
        0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
    };
    alignas(16) static constexpr std::array<std::uint32_t, 64> constants{
        0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4,
        0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe,
        0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f,
        0x4a7484aa, 0x5cb0a9dc, 0x76f988da, 0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7,
        0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc,
        0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
        0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070, 0x19a4c116,
        0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
        0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7,
        0xc67178f2,
    };

    template <class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void compress(word_groups<Word, Groups, 8>& state,
                                                    word_groups<Word, Groups, 16>& schedule,
                                                    Reader& next) {
        // A loop, since all 64 rounds would not fit into the decoded-instruction cache.
        const std::uint32_t* const k = opaque(constants.data());
        for (std::size_t t = 0; t < 48; t = opaque(t + 16)) {
            rounds_from<0, true>(state, in_memory(schedule), k + t, next);
        }
        rounds_from<0, false>(state, schedule, k + 48, next);
    }

private:
    template <int A, int B, int C, class Word>
    HASHLANES_INLINE static constexpr Word big_sigma(Word x) {
        return xor3(rotate_right<A>(x), rotate_right<B>(x), rotate_right<C>(x));
    }

    template <int A, int B, int C, class Word>
    HASHLANES_INLINE static constexpr Word small_sigma(Word x) {
        return xor3(rotate_right<A>(x), rotate_right<B>(x), shift_right<C>(x));
    }

    template <std::size_t T, class Word>
    HASHLANES_INLINE static constexpr void round(std::array<Word, 8>& state, Word w_plus_k) {
        const Word a = state[(16 - T) % 8];
        const Word b = state[(17 - T) % 8];
        const Word c = state[(18 - T) % 8];
        Word& d = state[(19 - T) % 8];
        const Word e = state[(20 - T) % 8];
        const Word f = state[(21 - T) % 8];
        const Word g = state[(22 - T) % 8];
        Word& h = state[(23 - T) % 8];

        const Word t1 = opaque(opaque(h + w_plus_k) + choose(e, f, g)) + big_sigma<6, 11, 25>(e);
        d = d + t1;
        h = opaque(t1 + majority(a, b, c)) + big_sigma<2, 13, 22>(a);
    }

    // Replaces W[T], which round T has used, by W[T + 16].
    template <std::size_t T, class Word>
    HASHLANES_INLINE static constexpr void extend(std::array<Word, 16>& w) {
        w[T] = w[T] + small_sigma<7, 18, 3>(w[(T + 1) % 16]) + w[(T + 9) % 16] +
               small_sigma<17, 19, 10>(w[(T + 14) % 16]);
    }

    template <std::size_t T, bool Extend, class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void rounds_from(word_groups<Word, Groups, 8>& state,
                                                       word_groups<Word, Groups, 16>& schedule,
                                                       const std::uint32_t* k, Reader& next) {
        if constexpr (!Extend) {
            next.template read_share<16>(T);
        }
        const Word constant{k[T]};
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            round<T>(state[group], schedule[group][T] + constant);
            if constexpr (Extend) {
                extend<T>(schedule[group]);
            }
        }
        if constexpr (T < 15) {
            rounds_from<T + 1, Extend>(state, in_memory(schedule), k, next);
        }
    }
};
