// Parts of the tools that a command line cannot easily reach.

#include "support/catch.hpp"
#include "support/random.hpp"

#include "sum/manifest/forms.hpp"
#include "sum/manifest/writer.hpp"
#include "sum/methods/parts.hpp"
#include "sum/report/progress.hpp"

using namespace std::chrono_literals;

namespace {

std::vector<hashlanes::digest_plan> etag_plans(std::uint32_t parts,
                                               std::optional<std::uint64_t> size) {
    static const sum::selection etag{{{"s3-etag"}}, {}};
    const auto expected = etag.first().parse(std::string(32, '0') + "-" + std::to_string(parts));
    return s3_plans(etag.first(), expected.value_or(sum::checksum{}), size);
}

} // namespace

TEST_CASE("what is written is parsed back, and no part of it is mere prose") {
    constexpr std::string_view awkward = "a\\\n\r\t *()=#-\"\xff\xef\xbb\xbf";
    test::random random{1};
    for (const char* name :
         {"md5", "sha256", "highwayhash-64", "cubehash-r3-8", "crc32", "s3-etag", "s3-sha1"}) {
        const sum::selection choice{{{name}}, {}};
        const sum::method& how = choice.first();
        for (int i = 0; i < 3000; ++i) {
            std::string file(1 + random.below(6), ' ');
            for (char& c : file) {
                c = awkward[random.below(awkward.size())];
            }
            const auto digest = hashlanes::any_digest::from_bytes(random.bytes(how.size()));
            const std::size_t parts = how.info.has_count() ? random.below(3) : 0;
            const sum::checksum value{digest.value_or(hashlanes::any_digest{}),
                                      static_cast<std::uint32_t>(parts)};
            const sum::line_style style{static_cast<sum::layout>(random.below(3)), i % 5 == 0,
                                        i % 2 == 0};
            std::string line;
            sum::manifest_writer{[&](std::string_view record, char) { line = record; }, style,
                                 choice, std::nullopt}
                .add(how, value, file);

            CAPTURE(line);
            sum::dialect seen{.ends_in_nul = style.ends_in_nul};
            const sum::parsed_line parsed = parse_line(line, choice, seen);
            REQUIRE((parsed.kind == sum::line_kind::entry && parsed.listed.name == file));
            const sum::checksum& read = parsed.listed.claims.at(0).value;
            REQUIRE((read.digest == value.digest && read.parts == value.parts));

            // Once it is long enough to tell, a line that was cut short is never mere prose.
            const std::string_view cut = std::string_view{line}.substr(0, 20 + random.below(60));
            if (how.tag != "S3-SHA1" && !style.in_base64) {
                REQUIRE(parse_line(cut, choice, seen).kind != sum::line_kind::prose);
            }
        }
    }
}

TEST_CASE("the default part size doubles past 10,000 parts, if the size is known") {
    CHECK(etag_plans(0, 83'886'080'000).back().part_size == 8 << 20);
    CHECK(etag_plans(0, 83'886'080'001).back().part_size == 16 << 20);
    CHECK(etag_plans(0, std::nullopt).back().part_size == 8 << 20);
}

TEST_CASE("the search for a part size is bounded, and tries round sizes first") {
    const auto plans = etag_plans(2, std::uint64_t{1000} << 20);
    REQUIRE(plans.size() == 32);
    CHECK(plans[0].part_size == 512 << 20);
}

TEST_CASE("the search tries the sizes that SDKs give a file of 10,000 parts") {
    const auto plans = etag_plans(10'000, 200'000'000'000);
    for (const std::uint64_t size : {20'000'000U, 20'000'001U}) {
        CHECK(std::ranges::count(plans, size, &hashlanes::digest_plan::part_size) == 1);
    }
}

TEST_CASE("progress shows the total and the time left as far as they are known") {
    constexpr std::uint64_t gib = 1 << 30;
    CHECK(sum::progress_line(3, {gib, 4, 2 * gib}, {}, 2s) == "3 files, 1.0 GiB, 512.0 MiB/s");
    CHECK(sum::progress_line(3, {gib, 4, 2 * gib}, {16}, 2s) ==
          "3/16 files, 1.0 GiB, 512.0 MiB/s, 0:00:15 left");
    CHECK(sum::progress_line(3, {gib, 4, 2 * gib}, {16, 64 * gib}, 2s) ==
          "3/16 files, 1.0 GiB of 64.0 GiB, 512.0 MiB/s, 0:02:07 left");
    CHECK(sum::progress_line(0, {gib, 1, 2 * gib}, {1}, 2s) ==
          "0/1 files, 1.0 GiB of 2.0 GiB, 512.0 MiB/s, 0:00:03 left");
}
