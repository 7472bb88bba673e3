// The last bytes of a message, read without touching anything past them. AVX-512 has its own
// versions, with masked loads.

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

// Fills `Size` bytes with the `size` at `from`, then `Marker`, then zeros. It stores whole slices,
// since a load that spans several recent stores stalls. From 8 bytes on it does not branch, since
// the lengths of strings cannot be predicted.
template <std::size_t Size, std::uint8_t Marker, class V = v128>
HASHLANES_INLINE constexpr void copy_padded(std::byte* to, const std::byte* from,
                                            std::size_t size) {
    const std::array sources{zero_bytes.data(), from};
    HASHLANES_UNROLL
    for (std::size_t at = 0; at < Size - 16; at += 16) {
        store(to + at, V::load(sources[opaque((size + Size - 16 - at) / Size)] + at));
    }
    store(to + Size - 16, V::from_halves(0, 0));
    const std::size_t whole = size / 16 * 16;
    const V marker = V::load(marker_window<Marker>.data() + 64 - size % 16);
    store(to + whole, load_rest(from, size) ^ marker);
}
