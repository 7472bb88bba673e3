#include <hashlanes/hashlanes.hpp>

#include <cstdio>
#include <string>
#include <vector>

namespace hl = hashlanes;

int main() {
    const std::vector<std::string> messages{"abc", "any number of messages", "of any lengths"};
    std::vector<hl::digest<hl::md5>> digests(messages.size());
    hl::hash_many(hl::md5{}, messages, digests);
    std::puts(digests[0].hex().c_str());
}
