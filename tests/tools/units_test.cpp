// Parts of the tools that a command line cannot easily reach.

#include "support/catch.hpp"
#include "support/random.hpp"

#include "sum/manifest/line.hpp"
#include "sum/os/cpu_quota.hpp"
#include "sum/parts.hpp"

#include <climits>
#include <filesystem>
#include <fstream>

TEST_CASE("what is written is parsed back, and no part of it is a different entry") {
    constexpr std::string_view awkward = "a\\\n\r\t *()=#-\"\xff\xef\xbb\xbf";
    test::random random{1};
    for (const char* name :
         {"md5", "sha256", "highwayhash-64", "cubehash-r3-8", "s3-etag", "s3-sha1"}) {
        sum::selection choice{sum::method::named(name), sum::selection::freedom::none};
        const sum::method& how = choice.chosen();
        for (int i = 0; i < 3000; ++i) {
            std::string file(1 + random.below(6), ' ');
            for (char& c : file) {
                c = awkward[random.below(awkward.size())];
            }
            const auto digest =
                hashlanes::any_digest::from_bytes(random.bytes(how.algorithm.digest_size()));
            const std::size_t parts = how.style == sum::scheme::whole ? 0 : random.below(3);
            const sum::checksum value{digest.value_or(hashlanes::any_digest{}),
                                      static_cast<std::uint32_t>(parts)};
            const auto style = static_cast<sum::layout>(random.below(3));
            const std::string line = format_line(how, value, file, style, i % 2 == 0);

            CAPTURE(line);
            const sum::parsed_line parsed = parse_line(line, choice, sum::separator::none);
            REQUIRE((parsed.kind == sum::line_kind::entry && parsed.name == file &&
                     parsed.value.digest == value.digest && parsed.value.parts == value.parts));

            // Once it is long enough to tell, a line that was cut short is never mere prose.
            const std::string_view cut = std::string_view{line}.substr(0, 20 + random.below(60));
            if (how.style != sum::scheme::s3_sha) {
                REQUIRE(parse_line(cut, choice, sum::separator::none).kind !=
                        sum::line_kind::prose);
            }
        }
    }
}

TEST_CASE("the default part size doubles past 10,000 parts, if the size is known") {
    const sum::method etag = sum::method::named("s3-etag");
    CHECK(cuts_for(etag, {}, 83'886'080'000)[0].part_size == 8 << 20);
    CHECK(cuts_for(etag, {}, 83'886'080'001)[0].part_size == 16 << 20);
    CHECK(cuts_for(etag, {}, std::nullopt)[0].part_size == 8 << 20);
}

TEST_CASE("the search for a part size is bounded, and tries round sizes first") {
    const sum::method etag = sum::method::named("s3-etag");
    const auto two_parts = etag.parse(std::string(32, '0') + "-2", false).value_or(sum::checksum{});
    const std::vector<sum::cut> cuts = cuts_for(etag, two_parts, std::uint64_t{1000} << 20);
    REQUIRE(cuts.size() == 32);
    CHECK(cuts[0].part_size == 512 << 20);
}

#ifndef _WIN32
TEST_CASE("a container's CPU quota is the tightest of its groups") {
    const std::filesystem::path root = std::filesystem::current_path() / "cgroup-mock";
    const auto put = [&](const char* name, const char* text) {
        create_directories((root / name).parent_path());
        std::ofstream{root / name} << text;
    };
    const auto quota = [&](const char* membership) {
        put("self", membership);
        return sum::os::cpu_quota(root / "self", root);
    };
    remove_all(root);
    put("a/cpu.max", "250000 100000\n");
    put("a/b/cpu.max", "max 100000\n");
    put("cpu/cpu.cfs_quota_us", "50000\n");
    put("cpu/cpu.cfs_period_us", "100000\n");
    CHECK(quota("0::/a/b\n") == 3);
    CHECK(quota("0::/\n") == UINT_MAX);
    CHECK(quota("5:cpuset:/a\n") == UINT_MAX);
    CHECK(quota("5:cpuset:/a\n4:cpu,cpuacct:/docker/id\n") == 1);
    remove_all(root);
}
#endif
