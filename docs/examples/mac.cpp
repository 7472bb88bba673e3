#include <hashlanes/hashlanes.hpp>

#include <array>
#include <cstdio>
#include <string_view>

namespace hl = hashlanes;
using namespace std::literals;

int main(int argc, char** argv) {
    std::array<char, 32> key_hex{};
    const std::size_t digits = std::fread(key_hex.data(), 1, key_hex.size(), stdin);
    const auto key = hl::lemac::key::from_hex({key_hex.data(), digits});
    const auto nonce = hl::lemac::nonce::from_hex(argc == 2 ? argv[1] : "");
    if (!key || !nonce) {
        std::puts("usage: mac NONCE < KEY, each 32 hex digits");
        return 1;
    }
    const hl::lemac mac{*key}; // Expands the key once, for any number of messages.
    std::puts(hl::hash(mac, "hello"sv, *nonce).hex().c_str());
}
