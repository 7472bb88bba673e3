// libFuzzer target: no line crashes the parser, and an entry survives being written again.

#include "sum/manifest/line.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using freedom = sum::selection::freedom;
    static std::array choices{
        sum::selection{sum::method::named("sha256"), freedom::algorithm},
        sum::selection{sum::method::named("sha256"), freedom::none},
        sum::selection{sum::method::named("cubehash-r3-256"), freedom::size, "cubehash-"},
        sum::selection{sum::method::named("highwayhash-64"), freedom::none},
        sum::selection{sum::method::named("s3-etag"), freedom::none},
        sum::selection{sum::method::named("s3-sha1"), freedom::none},
    };
    const std::string_view line{reinterpret_cast<const char*>(data), size};
    for (sum::selection& choice : choices) {
        const auto entry =
            parse_line(line, choice, size % 2 == 0 ? sum::separator::none : sum::separator::single);
        if (entry.kind != sum::line_kind::entry) {
            continue;
        }
        const std::string written =
            format_line(*entry.how, entry.value, entry.name, sum::layout::tagged, true);
        const auto again = parse_line(written, choice, sum::separator::none);
        if (again.how != entry.how || again.name != entry.name ||
            !entry.how->matches(entry.value, again.value)) {
            std::abort();
        }
    }
    return 0;
}
