#include <hashlanes/detail/hex.hpp>

#include <array>
#include <cstdint>
#include <cstring>

namespace hashlanes::detail {

void spell_hex(std::span<const std::byte> data, char* text) noexcept {
    // Compilers turn a loop of known length over local arrays into a few vector instructions.
    std::array<std::byte, 16> in;
    std::array<char, 2 * in.size()> out;
    for (; data.size() >= in.size(); data = data.subspan(in.size()), text += out.size()) {
        std::memcpy(in.data(), data.data(), in.size());
        spell_hex_bytewise(in, out.data());
        std::memcpy(text, out.data(), out.size());
    }
    spell_hex_bytewise(data, text);
}

} // namespace hashlanes::detail
