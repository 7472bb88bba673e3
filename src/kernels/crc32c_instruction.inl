// x86 has an instruction for CRC-32C.

template <class Polynomial, class V>
struct crc_on_x86 : crc_by_folding<Polynomial, V> {};

#if defined(__x86_64__) || defined(_M_X64)
// In place of the two products that end folding.
HASHLANES_INLINE std::uint32_t remainder_by_instruction(crc32c::polynomial, v128 x) {
    const auto first = static_cast<std::uint64_t>(_mm_cvtsi128_si64(x.raw));
    return static_cast<std::uint32_t>(_mm_crc32_u64(0, first)) ^
           static_cast<std::uint32_t>(_mm_extract_epi32(x.raw, 2));
}

// The instruction is faster than folding on a short message. But its loops are mispredicted on
// uneven lengths, which AVX-512 loads with a mask.
template <class V>
struct crc_on_x86<crc32c::polynomial, V> {
    static std::uint32_t update(std::uint32_t crc, const std::byte* data, std::size_t size) {
        if (size >= 2 * sizeof(V) + 64 ||
            (V::slices == 4 && (size < sizeof(V) || size % 16 != 0))) {
            return crc_by_folding<crc32c::polynomial, V>::update(crc, data, size);
        }
        std::uint64_t wide = crc;
        for (; size >= 16; data += 16, size -= 16) {
            wide = _mm_crc32_u64(wide, load_little<std::uint64_t>(data));
            wide = _mm_crc32_u64(wide, load_little<std::uint64_t>(data + 8));
        }
        crc = static_cast<std::uint32_t>(wide);
        for (; size >= 4; data += 4, size -= 4) {
            crc = _mm_crc32_u32(crc, load_little<std::uint32_t>(data));
        }
        for (; size > 0; ++data, --size) {
            crc = _mm_crc32_u8(crc, std::to_integer<std::uint8_t>(*data));
        }
        return crc;
    }
};
#endif

template <class Crc, class V>
using crc_x86_kernel =
    crc_kernel<typename Crc::polynomial, crc_on_x86<typename Crc::polynomial, V>>;
