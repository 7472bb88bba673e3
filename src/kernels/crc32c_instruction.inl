// x86 has an instruction for CRC-32C, which is faster than folding on a short message.

template <class Polynomial, class V>
struct crc_on_x86 : crc_by_folding<Polynomial, V> {};

#if defined(__x86_64__) || defined(_M_X64)
template <class V>
struct crc_on_x86<crc32c::polynomial, V> {
    static std::uint32_t update(std::uint32_t crc, const std::byte* data, std::size_t size) {
        // The loops below are mispredicted on uneven lengths, which AVX-512 loads with a mask.
        if (size >= 2 * sizeof(V) + 64 || (V::slices == 4 && size % 16 != 0)) {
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
