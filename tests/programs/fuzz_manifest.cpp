// libFuzzer target: no manifest crashes the scanner, and its entries survive being written again.

#include "sum/manifest/pasted.hpp"
#include "sum/manifest/scanner.hpp"
#include "sum/manifest/writer.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>

#include <sys/mman.h>

namespace {

using freedom = sum::selection::freedom;

std::vector<sum::entry> scan(std::string_view text, const sum::selection& choice,
                             sum::scan_rules rules) {
    const sum::os::file memory{memfd_create("manifest", 0)};
    if (sum::os::write_all(memory, text) != 0) {
        std::abort();
    }
    sum::scanner manifest{"/proc/self/fd/" + std::to_string(memory.descriptor()), choice, rules};
    std::vector<sum::entry> entries;
    for (sum::scanner::item item; manifest.next(item, true) == sum::supply::ready;) {
        if (auto* const listed = std::get_if<sum::entry>(&item)) {
            entries.push_back(std::move(*listed));
        }
    }
    return entries;
}

void write_and_scan_again(const sum::entry& listed, const sum::selection& choice) {
    const sum::claim& first = listed.claims.at(0);
    std::string text;
    sum::manifest_writer writer{[&](std::string_view line, char end) { text.append(line) += end; },
                                {sum::layout::tagged},
                                choice,
                                std::nullopt};
    writer.add(*first.how, first.value, listed.name);
    const std::vector<sum::entry> again = scan(text, choice, {});
    if (again.size() != 1 || again[0].name != listed.name ||
        again[0].claims[0].how->tag != first.how->tag ||
        !first.how->matches(first.value, again[0].claims[0].value)) {
        std::abort();
    }
}

sum::selection with_key(const char* name) {
    const auto key = std::make_shared<sum::secret>();
    key->size = 16;
    return {{{name}}, {.key = key}};
}

} // namespace

// The first byte chooses the tool and its options.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) {
        return 0;
    }
    const sum::selection anything{{{"sha256"}}, {freedom::algorithm}};
    const std::array choices{
        anything,
        sum::selection{{{"sha256"}}, {}},
        sum::selection{{{"cubehash-r3-256"}}, {freedom::size, "cubehash-"}},
        sum::selection{{{"crc32"}}, {}},
        sum::selection{{{"s3-etag"}}, {}},
        sum::selection{{{"md5", "s3-sha1"}}, {}},
        with_key("sha256"),
        with_key("lemac"),
    };
    const sum::selection& choice = choices[data[0] % choices.size()];
    const std::string_view text{reinterpret_cast<const char*>(data + 1), size - 1};
    for (const sum::entry& listed : scan(text, choice, {(data[0] & 8) != 0, (data[0] & 16) != 0})) {
        write_and_scan_again(listed, anything);
    }
    static_cast<void>(parse_pasted(text, choice));
    return 0;
}
