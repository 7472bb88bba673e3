// Pads a message's last block. AVX-512 has its own version, with masked loads.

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
