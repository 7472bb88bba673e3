// A 128-bit vector in plain integers: the meaning of each operation, and its constexpr form.
// A vector is little-endian on every host, and `+` adds 32-bit words.

struct v128 {
    static constexpr std::size_t slices = 1;

    std::uint64_t low;
    std::uint64_t high;

    static constexpr v128 from_halves(std::uint64_t low, std::uint64_t high) { return {low, high}; }

    static constexpr v128 load(const std::byte* from) {
        return {load_little<std::uint64_t>(from), load_little<std::uint64_t>(from + 8)};
    }

    static constexpr v128 from_words(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                     std::uint32_t d) {
        return {a | std::uint64_t{b} << 32, c | std::uint64_t{d} << 32};
    }

    [[nodiscard]] constexpr std::uint32_t word(int index) const {
        return static_cast<std::uint32_t>((index < 2 ? low : high) >> (32 * (index % 2)));
    }
};

HASHLANES_INLINE constexpr void store(std::byte* to, v128 x) {
    store_little(to, x.low);
    store_little(to + 8, x.high);
}

HASHLANES_INLINE constexpr v128 opaque(v128 x) { return x; }

HASHLANES_INLINE constexpr v128 operator^(v128 x, v128 y) {
    return {x.low ^ y.low, x.high ^ y.high};
}

HASHLANES_INLINE constexpr v128 operator+(v128 x, v128 y) {
    return v128::from_words(x.word(0) + y.word(0), x.word(1) + y.word(1), x.word(2) + y.word(2),
                            x.word(3) + y.word(3));
}

HASHLANES_INLINE constexpr v128 add64(v128 x, v128 y) { return {x.low + y.low, x.high + y.high}; }

// The 64-bit products of words 0 and of words 2.
HASHLANES_INLINE constexpr v128 multiply_even(v128 x, v128 y) {
    return {std::uint64_t{x.word(0)} * y.word(0), std::uint64_t{x.word(2)} * y.word(2)};
}

// Words 1 and 3, moved to where `multiply_even` reads. The other two are unspecified.
HASHLANES_INLINE constexpr v128 odd_words(v128 x) { return {x.low >> 32, x.high >> 32}; }

HASHLANES_INLINE constexpr v128 zip_low64(v128 x, v128 y) { return {x.low, y.low}; }
HASHLANES_INLINE constexpr v128 zip_high64(v128 x, v128 y) { return {x.high, y.high}; }

template <int A, int B, int C, int D>
HASHLANES_INLINE constexpr v128 permute_words(v128 x) {
    return v128::from_words(x.word(A), x.word(B), x.word(C), x.word(D));
}

// Rotates each word left. All four words of `bits` hold the same count, below 32.
HASHLANES_INLINE constexpr v128 rotate_by(v128 x, v128 bits) {
    const auto count = static_cast<int>(bits.word(0));
    return v128::from_words(std::rotl(x.word(0), count), std::rotl(x.word(1), count),
                            std::rotl(x.word(2), count), std::rotl(x.word(3), count));
}

HASHLANES_INLINE constexpr std::uint64_t pick_bytes(v128 x, std::uint64_t sources) {
    std::uint64_t picked = 0;
    HASHLANES_UNROLL
    for (unsigned shift = 0; shift < 64; shift += 8) {
        const std::uint64_t source = sources >> shift & 0xff;
        if (source < 16) {
            picked |= ((source < 8 ? x.low : x.high) >> (source % 8 * 8) & 0xff) << shift;
        }
    }
    return picked;
}

// Byte i of the result is byte `sources[i]` of `x`, or zero where that is `no_byte`.
HASHLANES_INLINE constexpr v128 shuffle_bytes(v128 x, v128 sources) {
    return {pick_bytes(x, sources.low), pick_bytes(x, sources.high)};
}
