#include <hashlanes/hashlanes.hpp>

#include <cstdio>
#include <map>
#include <string_view>
#include <vector>

namespace hl = hashlanes;
using namespace std::literals;
using upload = hl::hasher<hl::sha256>;

int main() {
    std::map<int, upload> uploads; // By connection.

    // One turn of the event loop: collect what has arrived, then hash it all at once.
    const std::vector<upload*> ready{&uploads[7], &uploads[9], &uploads[7]};
    const std::vector chunks{"a"sv, "another upload"sv, "b"sv};
    hl::update_many(ready, chunks);

    // Connection 7 drops. Its progress may go to disk, and be taken up on another machine.
    const std::vector<std::byte> saved = uploads[7].save();
    auto resumed = upload::restore(hl::sha256{}, saved);
    if (!resumed) {
        return 1;
    }
    std::puts(resumed->update("c"sv).finalize().hex().c_str());
}
