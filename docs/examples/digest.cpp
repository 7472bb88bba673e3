#include <hashlanes/hashlanes.hpp>

#include <cstdio>
#include <string_view>

namespace hl = hashlanes;
using namespace std::literals;

int main() {
    const hl::digest<hl::sha256> whole = hl::hash(hl::sha256{}, "abc"sv);
    std::puts(whole.hex().c_str());

    hl::hasher pieces{hl::sha256{}};
    pieces.update("a"sv).update("bc"sv);
    return pieces.finalize() == whole ? 0 : 1;
}
