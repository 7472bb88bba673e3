// The expected digests come from `hash`, which the vectors check and which shares no code with the
// engine's batches, ranges and relays.

#include "support/catch.hpp"
#include "support/random.hpp"

#include <hashlanes/files.hpp>

#include <array>
#include <filesystem>
#include <fstream>
#include <list>
#include <random>

namespace {

namespace hl = hashlanes;
namespace fs = std::filesystem;

class scratch_files {
public:
    explicit scratch_files(const std::vector<std::size_t>& sizes) {
        fs::create_directories(folder_);
        test::random random{sizes.size()};
        for (const std::size_t size : sizes) {
            contents.push_back(random.bytes(size));
            paths.push_back(folder_ / std::to_string(paths.size()));
            std::ofstream{paths.back(), std::ios::binary}.write(
                reinterpret_cast<const char*>(contents.back().data()), std::ssize(contents.back()));
        }
    }
    scratch_files(const scratch_files&) = delete;
    scratch_files& operator=(const scratch_files&) = delete;
    ~scratch_files() {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    std::vector<fs::path> paths;
    std::vector<std::vector<std::byte>> contents;

private:
    fs::path folder_ = fs::current_path() / ("files-" + std::to_string(std::random_device{}()));
};

hl::any_digest by_definition(const hl::digest_plan& plan, std::span<const std::byte> content) {
    if (content.size() > plan.size_limit) {
        return {};
    }
    if (plan.part_size == 0) {
        return hl::hash(*plan.algorithm, content);
    }
    hl::hasher of_parts{*plan.algorithm};
    for (std::size_t size = 0; !content.empty(); content = content.subspan(size)) {
        size = std::min<std::size_t>(plan.part_size & SIZE_MAX, content.size());
        of_parts.update(hl::hash(*plan.algorithm, content.first(size)).bytes());
    }
    return of_parts.finalize();
}

// Catch2's assertions are for one thread, so this only collects.
class request_list : public hl::file_feed {
public:
    supply next(hl::file_request& request, bool /*may_wait*/) override {
        if (asked_ == requests.size()) {
            return supply::exhausted;
        }
        request = requests[asked_++];
        return supply::ready;
    }

    void deliver(const hl::file_result& result) override {
        digests.emplace_back(result.digests.begin(), result.digests.end());
        stamps.push_back({result.size, result.modified});
    }

    std::vector<hl::file_request> requests;
    std::vector<std::vector<hl::any_digest>> digests;
    std::vector<hl::file_stamp> stamps;

private:
    std::size_t asked_ = 0;
};

} // namespace

TEST_CASE("hash_files gives every digest of every file in order, and errors as values") {
    const scratch_files files{{0, 1, 65'536, 65'537, 300'000, 9'000'000, 17, 4096}};
    std::vector<fs::path> paths = files.paths;
    paths.insert(paths.end(), {paths[0].parent_path() / "gone", paths[0].parent_path()});
    const std::array<std::byte, 16> nonce{std::byte{7}};
    const std::array algorithms{hl::any_algorithm{"md5"}, hl::any_algorithm{"crc32"},
                                hl::any_algorithm{"lemac", nonce}};

    for (const hl::file_options& options : {hl::file_options{}, {1}, {4}, {0, true}}) {
        std::vector<std::string> wrong;
        std::vector<std::error_code> errors;
        const auto take = [&](const hl::file_result& file) {
            bool is_right =
                file.index == errors.size() && file.digests.size() == (file.error ? 0 : 3);
            for (std::size_t i = 0; i < file.digests.size(); ++i) {
                const auto& content = files.contents[file.index];
                is_right =
                    is_right && file.size == content.size() &&
                    file.digests[i] == hl::hash(algorithms[i], content,
                                                std::span{nonce}.first(algorithms[i].nonce_size()));
            }
            wrong.insert(wrong.end(), is_right ? 0 : 1, std::string{file.path});
            errors.push_back(file.error);
        };
        CHECK(hl::hash_files(algorithms, paths, take, options, nonce) == paths.size());
        CHECK(wrong.empty());
        CHECK(std::ranges::count(errors, std::error_code{}) == 8);
        CHECK(errors.at(8) == std::errc::no_such_file_or_directory);
        CHECK(errors.at(9) == std::errc::is_a_directory);
    }
    CHECK_THROWS_AS(hl::hash_files(algorithms, paths, [](const hl::file_result&) {}),
                    std::invalid_argument);
}

TEST_CASE("a path with a NUL in it is not taken for a shorter one") {
    const scratch_files files{{1}};
    std::error_code error;
    hl::hash_files(hl::any_algorithm{"md5"}, std::list{files.paths[0].string() + '\0' + "more"},
                   [&](const hl::file_result& file) { error = file.error; });
    CHECK(error == std::errc::invalid_argument);
}

TEST_CASE("any mix of whole and cut digests comes from one request") {
    test::random random{2};
    const scratch_files files{{0, 999, 1000, 70'000, 1'000'000, 1'234'567, 17'000'001}};
    const std::array algorithms{hl::any_algorithm{"md5"}, hl::any_algorithm{"sha1"},
                                hl::any_algorithm{"crc64nvme"}};
    constexpr std::array<std::uint64_t, 7> part_sizes{0,       0,       1000,     65'536,
                                                      100'000, 100'001, 1'000'000};
    for (unsigned round = 0; round < 12; ++round) {
        std::list<std::vector<hl::digest_plan>> plans;
        request_list feed;
        for (std::size_t file = 0; file < files.paths.size(); ++file) {
            const bool is_huge =
                files.contents[file].size() > 2'000'000; // Long enough to cut a CRC.
            for (std::size_t count = plans.emplace_back().size() + 1 + random.below(4); count > 0;
                 --count) {
                plans.back().push_back({&algorithms[is_huge ? 2 : random.below(3)],
                                        {},
                                        part_sizes[random.below(part_sizes.size())],
                                        random.below(8) == 0 ? 1'000'000 : UINT64_MAX});
            }
            feed.requests.push_back({.path = files.paths[file].string(), .plans = plans.back()});
        }
        hl::hash_files(feed, {1 + round % 4});
        for (std::size_t file = 0; const auto& asked : plans) {
            for (std::size_t i = 0; i < asked.size(); ++i) {
                CAPTURE(round, file, i);
                REQUIRE(feed.digests.at(file).at(i) ==
                        by_definition(asked[i], files.contents[file]));
            }
            ++file;
        }
    }
}

TEST_CASE("a file whose stamp is known is not read") {
    const scratch_files files{{10}};
    const hl::any_algorithm md5{"md5"};
    const std::array plans{hl::digest_plan{&md5}};
    request_list look;
    look.requests = {{.path = files.paths[0].string()}};
    hl::hash_files(look);
    const hl::file_stamp stamp = look.stamps.at(0);
    CHECK((stamp.size == 10 && look.digests[0].empty()));

    request_list feed;
    for (const hl::file_stamp known :
         {stamp, hl::file_stamp{11, stamp.modified}, hl::file_stamp{10}}) {
        feed.requests.push_back({.path = files.paths[0].string(), .plans = plans, .unless = known});
    }
    hl::hash_files(feed);
    const std::vector read{hl::hash(md5, files.contents[0])};
    CHECK(feed.digests == std::vector{{}, read, read});
}

TEST_CASE("a stop or an exception ends the work, and no result follows it") {
    const scratch_files files{{100, 2'000'000}};
    std::vector<fs::path> paths(3000, files.paths[0]);
    paths.insert(paths.begin() + 1000, 200, files.paths[1]);
    const hl::any_algorithm sha256{"sha256"};
    for (const unsigned threads : {1U, 4U}) {
        for (const std::size_t last : {0U, 700U, 1001U}) {
            std::stop_source stop;
            std::size_t calls = 0;
            const auto stopping = [&](const hl::file_result&) {
                static_cast<void>(calls++ == last && stop.request_stop());
            };
            CHECK(hl::hash_files(sha256, paths, stopping, {threads, false, stop.get_token()}) ==
                  last + 1);
            CHECK(std::exchange(calls, 0) == last + 1);

            const auto throwing = [&](const hl::file_result&) {
                if (calls++ == last) {
                    throw std::range_error{"enough"};
                }
            };
            CHECK_THROWS_AS(hl::hash_files(sha256, paths, throwing, {threads}), std::range_error);
            CHECK(calls == last + 1);
        }
    }
}
