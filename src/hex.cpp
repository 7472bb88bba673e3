#include "algorithms/target.hpp"

#include <hashlanes/detail/hex.hpp>

namespace hashlanes::detail {
namespace {

// Compilers turn a loop of known length over local arrays into a few vector instructions.
template <std::size_t Width>
HASHLANES_INLINE void spell_whole_vectors(std::span<const std::byte>& data, char*& text) {
    std::array<std::byte, Width> in;
    std::array<char, 2 * Width> out;
    for (; data.size() >= Width; data = data.subspan(Width), text += out.size()) {
        std::memcpy(in.data(), data.data(), in.size());
        spell_hex_bytewise(in, out.data());
        std::memcpy(text, out.data(), out.size());
    }
}

} // namespace

#if HASHLANES_X86
HASHLANES_BEGIN_TARGET(avx2)
void spell_long(std::span<const std::byte>& data, char*& text) {
    const __m256i digits = _mm256_broadcastsi128_si256(
        _mm_loadu_si128(reinterpret_cast<const __m128i*>("0123456789abcdef")));
    const std::byte* from = data.data();
    char* to = text;
    for (std::size_t left = data.size() / 16; left > 0; --left, from += 16, to += 32) {
        const __m256i words =
            _mm256_cvtepu8_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
        // The product has the low nibble at the top too, so one shift puts both in place.
        const __m256i nibbles =
            _mm256_srli_epi16(_mm256_mullo_epi16(words, _mm256_set1_epi16(0x1001)), 4);
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm256_shuffle_epi8(digits, nibbles));
    }
    data = data.last(data.size() % 16);
    text = to;
}
HASHLANES_END_TARGET
#endif

void spell_hex(std::span<const std::byte> data, char* text) noexcept {
#if HASHLANES_X86
    if (data.size() > max_digest_size && cpu::can_run(cpu::usable_features(), backend::avx2)) {
        avx2::spell_long(data, text);
    }
#endif
    spell_whole_vectors<16>(data, text);
    spell_whole_vectors<4>(data, text);
    spell_hex_bytewise(data, text);
}

} // namespace hashlanes::detail
