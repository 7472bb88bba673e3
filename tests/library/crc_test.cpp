#include "support/catch.hpp"
#include "support/subjects.hpp"

namespace hl = hashlanes;
using test::view;

TEST_CASE("the CRCs of two parts combine into the CRC of the whole") {
    const test::buffer data = test::random{14}.bytes(70'000);
    for (const char* name : {"crc32", "crc32c", "crc64nvme"}) {
        const hl::any_algorithm crc{name};
        CHECK(hl::any_algorithm::find(name).value_or(hl::algorithm_info{}).combines);
        for (const std::size_t cut : {0U, 1U, 4464U, 69'999U, 70'000U}) {
            const view second = view{data}.subspan(cut);
            CAPTURE(name, cut);
            CHECK(hl::combine(crc, hl::hash(crc, view{data}.first(cut)), hl::hash(crc, second),
                              second.size()) == hl::hash(crc, data));
        }
    }
}

TEST_CASE("CRCs combine past 4 GiB") {
    // By awscrt: 2^32 + 67 zeros, alone and after "abc".
    const auto zeros = hl::digest<hl::crc64nvme>::from_hex("c0d7262968e3f6e3");
    const auto abc = hl::hash(hl::crc64nvme{}, std::string_view{"abc"});
    CHECK(hl::combine(abc, zeros.value_or(abc), 4'294'967'363).hex() == "d9c6262dc1875235");
}

TEST_CASE("a CRC as a number is the catalogue's check value") {
    const auto crc = hl::hash(hl::crc64nvme{}, std::string_view{"123456789"});
    CHECK(crc.to_uint64() == 0xae8b14860a799888);
}

TEST_CASE("combine refuses other algorithms and digests of another size") {
    const hl::any_algorithm md5{"md5"};
    const auto digest = hl::hash(md5, view{});
    CHECK_FALSE(hl::any_algorithm::find("md5").value_or(hl::algorithm_info{}).combines);
    CHECK_THROWS_WITH(hl::combine(md5, digest, digest, 0), contains("only CRCs combine"));
    CHECK_THROWS_WITH(hl::combine(hl::any_algorithm{"crc32"}, digest, digest, 0),
                      contains("digest of 4 bytes, not 16"));
}
