#include <hashlanes/highwayhash.hpp>

#include <array>
#include <random>
#include <string>
#include <string_view>
#include <unordered_map>

namespace hl = hashlanes;

int main() {
    std::random_device entropy;
    std::array<unsigned char, 32> secret{};
    for (unsigned char& byte : secret) {
        byte = static_cast<unsigned char>(entropy());
    }
    const auto key = hl::highwayhash<64>::key::from_bytes(secret);
    if (!key) {
        return 1;
    }
    std::unordered_map<std::string, int, hl::highway_string_hash, std::equal_to<>> visits{
        0, hl::highway_string_hash{*key}};
    ++visits["/index.html"];
    return visits.contains(std::string_view{"/index.html"}) ? 0 : 1;
}
