#include <hashlanes/hashlanes.hpp>

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace hl = hashlanes;

int main() {
    // Three rows: "abc", an empty one, and "hello".
    const std::string_view data = "abchello";
    const std::vector<std::int32_t> offsets{0, 3, 3, 8};

    const std::size_t digits = 2 * hl::md5::digest_size();
    std::string text(digits * (offsets.size() - 1), ' ');
    hl::hash_column_hex(hl::md5{}, offsets, data, text);
    std::puts(text.substr(0, digits).c_str());
}
