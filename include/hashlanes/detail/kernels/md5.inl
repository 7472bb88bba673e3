// MD5's compression function (RFC 1321).

struct md5_rounds {
    using word = std::uint32_t;
    static constexpr bool big_endian = false;
    static constexpr std::size_t state_words = 4;
    static constexpr std::size_t schedule_words = 16;
    static constexpr std::array<std::uint32_t, 4> initial{0x67452301, 0xefcdab89, 0x98badcfe,
                                                          0x10325476};

    template <class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void compress(word_groups<Word, Groups, 4>& state,
                                                    const message_schedule<Word, Groups, 16>& block,
                                                    Reader& next) {
        const std::uint32_t* const constants = round_constants<Word>(addends);
        round<0>(state, block, constants, next);
        round<1>(state, block, constants, next);
        round<2>(state, block, constants, next);
        round<3>(state, block, constants, next);
    }

private:
    static constexpr std::array<std::uint32_t, 64> sines{
        0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613,
        0xfd469501, 0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193,
        0xa679438e, 0x49b40821, 0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d,
        0x02441453, 0xd8a1e681, 0xe7d3fbc8, 0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed,
        0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a, 0xfffa3942, 0x8771f681, 0x6d9d6122,
        0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70, 0x289b7ec6, 0xeaa127fa,
        0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665, 0xf4292244,
        0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
        0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb,
        0xeb86d391,
    };
    static constexpr std::array<int, 16> rotations{7, 12, 17, 22, 5, 9,  14, 20,
                                                   4, 11, 16, 23, 6, 10, 15, 21};

    // The last round subtracts the complement of its function, which saves a NOT and adds one.
    static constexpr std::array<std::uint32_t, 64> addends = [] {
        std::array<std::uint32_t, 64> values = sines;
        for (std::size_t i = 48; i < values.size(); ++i) {
            --values[i];
        }
        return values;
    }();

    // Which word of the block each step adds.
    static constexpr std::array<std::uint8_t, 64> order = [] {
        std::array<std::uint8_t, 64> indices{};
        for (std::size_t i = 0; i < indices.size(); ++i) {
            indices[i] = std::array{i, 5 * i + 1, 3 * i + 5, 7 * i}[i / 16] % 16;
        }
        return indices;
    }();

    template <std::size_t Round, std::size_t Turn, class Word>
    HASHLANES_INLINE static constexpr void step(std::array<Word, 4>& state, Word input,
                                                Word addend) {
        Word& a = state[(4 - Turn) % 4];
        const Word b = state[(5 - Turn) % 4];
        const Word c = state[(6 - Turn) % 4];
        const Word d = state[(7 - Turn) % 4];

        Word sum = opaque(a + input + addend);
        if constexpr (Round == 0) {
            sum = sum + choose(b, c, d);
        } else if constexpr (Round == 1) {
            sum = add_chosen(sum, d, b, c);
        } else if constexpr (Round == 2) {
            sum = sum + xor3(b, c, d);
        } else {
            sum = sum - xor_and_not(c, d, b);
        }
        a = opaque(b + rotate_left<rotations[4 * Round + Turn]>(sum));
    }

    template <std::size_t Round, std::size_t Turn = 0, class Word, std::size_t Groups>
    HASHLANES_INLINE static constexpr void
    four_steps(word_groups<Word, Groups, 4>& state, const message_schedule<Word, Groups, 16>& block,
               const std::uint32_t* constants, std::size_t first) {
        const Word addend{constants[first + Turn]};
        const std::size_t index = order[first + Turn];
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            step<Round, Turn>(state[group], block[index][group], addend);
        }
        if constexpr (Turn < 3) {
            four_steps<Round, Turn + 1>(state, block, constants, first);
        }
    }

    template <std::size_t Round, class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void round(word_groups<Word, Groups, 4>& state,
                                                 const message_schedule<Word, Groups, 16>& block,
                                                 const std::uint32_t* constants, Reader& next) {
        if constexpr (word_lanes<Word> == 1) {
            HASHLANES_UNROLL
            for (std::size_t first = 16 * Round; first < 16 * Round + 16; first += 4) {
                four_steps<Round>(state, block, constants, first);
            }
        } else { // A loop, since 64 steps of several groups strain the decoded-instruction cache.
            for (std::size_t first = 16 * Round; first < 16 * Round + 16;
                 first = opaque(first + 4)) {
                if constexpr (Round < 3) {
                    next.template gather<12>(first / 4);
                } else {
                    next.template transpose<4>(first / 4 - 12);
                }
                four_steps<Round>(state, block, constants, first);
            }
        }
    }
};
