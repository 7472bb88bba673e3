// MD5's compression function (RFC 1321).

struct md5_rounds {
    static constexpr bool big_endian = false;
    static constexpr std::array<std::uint32_t, 4> initial{0x67452301, 0xefcdab89, 0x98badcfe,
                                                          0x10325476};

    template <class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void compress(word_groups<Word, Groups, 4>& state,
                                                    const word_groups<Word, Groups, 16>& block,
                                                    Reader& next) {
        steps_from<0>(state, block, round_constants<Word>(addends), next);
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

    template <std::size_t Step, class Word>
    HASHLANES_INLINE static constexpr void step(std::array<Word, 4>& state,
                                                const std::array<Word, 16>& block, Word addend) {
        constexpr std::size_t round = Step / 16;
        constexpr std::size_t index =
            std::array{Step, 5 * Step + 1, 3 * Step + 5, 7 * Step}[round] % 16;
        Word& a = state[(64 - Step) % 4];
        const Word b = state[(65 - Step) % 4];
        const Word c = state[(66 - Step) % 4];
        const Word d = state[(67 - Step) % 4];

        Word sum = opaque(a + block[index] + addend);
        if constexpr (round == 0) {
            sum = sum + choose(b, c, d);
        } else if constexpr (round == 1) {
            sum = add_chosen(sum, d, b, c);
        } else if constexpr (round == 2) {
            sum = sum + xor3(b, c, d);
        } else {
            sum = sum - xor_and_not(c, d, b);
        }
        a = b + rotate_left<rotations[4 * round + Step % 4]>(sum);
    }

    template <std::size_t Step, class Word, std::size_t Groups, class Reader>
    HASHLANES_INLINE static constexpr void
    steps_from(word_groups<Word, Groups, 4>& state, const word_groups<Word, Groups, 16>& block,
               const std::uint32_t* constants, Reader& next) {
        next.template read_share<Step, 64>();
        const Word addend{constants[Step]};
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            step<Step>(state[group], block[group], addend);
        }
        if constexpr (Step < 63) {
            // Compilers would keep each word for its next round, and spill it.
            steps_from<Step + 1>(state, Step % 16 == 15 ? in_memory(block) : block, constants,
                                 next);
        }
    }
};
