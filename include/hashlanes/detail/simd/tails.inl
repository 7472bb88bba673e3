// The last bytes of a message, read without touching anything past them.

// `size` bytes, fewer than 16, and zeros. Overlapping loads take the place of a loop.
template <class V = v128>
HASHLANES_INLINE constexpr V load_short(const std::byte* from, std::size_t size) {
    if (size >= 8) {
        const auto last = load_little<std::uint64_t>(from + size - 8);
        return V::from_halves(load_little<std::uint64_t>(from), last >> 8 >> (8 * (15 - size)));
    }
    std::uint64_t low = 0;
    if (size >= 4) {
        const std::uint64_t last = load_little<std::uint32_t>(from + size - 4);
        low = load_little<std::uint32_t>(from) | last << (8 * (size - 4));
    } else if (size > 0) {
        low = std::to_integer<std::uint64_t>(from[0]) |
              std::to_integer<std::uint64_t>(from[size / 2]) << (8 * (size / 2)) |
              std::to_integer<std::uint64_t>(from[size - 1]) << (8 * (size - 1));
    }
    return V::from_halves(low, 0);
}

// The first and the last 16 of `size` bytes. If there are fewer, each is all of them and zeros.
template <class V = v128>
HASHLANES_INLINE constexpr vector_pair<V> load_ends(const std::byte* from, std::size_t size) {
    if (size >= 16) {
        return {V::load(from), V::load(from + size - 16)};
    }
    const V all = load_short(from, size);
    return {all, all};
}

// Fills `Size` bytes with the `size` at `from`, then `Marker`, then zeros. It stores whole slices,
// since a load that spans several recent stores stalls.
template <std::size_t Size, std::uint8_t Marker, class V = v128>
HASHLANES_INLINE constexpr void copy_padded(std::byte* to, const std::byte* from,
                                            std::size_t size) {
    const std::size_t whole = size / 16 * 16;
    HASHLANES_UNROLL
    for (std::size_t at = 0; at < Size; at += 16) {
        store(to + at, V::from_halves(0, 0));
    }
    for (std::size_t at = 0; at < whole; at = opaque(at + 16)) { // Opaque, or this calls memcpy.
        store(to + at, V::load(from + at));
    }
    const V marker = V::load(marker_window<Marker>.data() + 64 - size % 16);
    store(to + whole, load_short(from + whole, size % 16) ^ marker);
}
