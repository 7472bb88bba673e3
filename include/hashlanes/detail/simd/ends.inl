// The last bytes of a message, read without touching anything past them. From 8 bytes on, no branch
// depends on the size.

// `size` bytes, fewer than 8, as a little-endian number. Loads overlap in place of a loop.
HASHLANES_INLINE constexpr std::uint64_t load_few(const std::byte* from, std::size_t size) {
    if (size >= 4) {
        const std::uint64_t last = load_little<std::uint32_t>(from + size - 4);
        return load_little<std::uint32_t>(from) | last << (8 * (size - 4));
    }
    if (size == 0) {
        return 0;
    }
    return std::to_integer<std::uint64_t>(from[0]) |
           std::to_integer<std::uint64_t>(from[size / 2]) << (8 * (size / 2)) |
           std::to_integer<std::uint64_t>(from[size - 1]) << (8 * (size - 1));
}

// Four words of 8 bytes that cover the last `count` of `size` bytes, for a `count` of up to 32.
// They follow each other until one would pass the end. From there on, each is the last 8 bytes.
template <class V = v128>
HASHLANES_INLINE constexpr vector_pair<V> load_cover(const std::byte* from, std::size_t size,
                                                     std::size_t count) {
    if (size < 8) [[unlikely]] {
        const std::uint64_t last = load_few(from, size) << 8 << (8 * (7 - size));
        return {V::from_halves(last, last), V::from_halves(last, last)};
    }
    std::array<std::uint64_t, 4> words;
    HASHLANES_UNROLL
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::size_t at = size - count + 8 * i;
        words[i] = load_little<std::uint64_t>(from + (i < 3 && at < size - 8 ? at : size - 8));
    }
    return {V::from_halves(words[0], words[1]), V::from_halves(words[2], words[3])};
}

// What `size` bytes leave after whole slices, and zeros.
template <class V = v128>
HASHLANES_INLINE constexpr V load_rest(const std::byte* from, std::size_t size) {
    if (size < 8) {
        return V::from_halves(load_few(from, size), 0);
    }
    const std::uint64_t odd = load_little<std::uint64_t>(from + size - 8) >> 8 >> (8 * (~size % 8));
    const auto whole = load_little<std::uint64_t>(from + size / 8 * 8 - 8);
    const std::uint64_t both = opaque(0 - std::uint64_t{size / 8 % 2});
    const std::uint64_t high = odd & both;
    return V::from_halves(odd ^ high ^ (whole & both), high);
}
