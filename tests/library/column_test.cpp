#include "support/catch.hpp"
#include "support/subjects.hpp"

#include <cstdint>
#include <limits>
#include <string>

namespace hl = hashlanes;
using namespace std::literals;
using test::view;

namespace {

template <class Offset>
void check_column(const test::subject& subject, std::size_t rows, std::size_t least,
                  std::size_t spread) {
    test::random random{rows};
    std::vector<Offset> offsets{3}; // A slice of a longer column.
    std::vector<view> nonces;
    for (std::size_t row = 0; row < rows; ++row) {
        offsets.push_back(offsets.back() +
                          static_cast<Offset>(subject.fit(least + random.below(spread))));
        nonces.push_back(subject.nonce(row));
    }
    const auto at = [&offsets](std::size_t row) { return static_cast<std::size_t>(offsets[row]); };
    const test::buffer data = random.bytes(at(rows));
    const auto alg = subject.make();
    std::string expected;
    for (std::size_t row = 0; row < rows; ++row) {
        expected +=
            hl::hash(alg, view{data}.subspan(at(row), at(row + 1) - at(row)), nonces[row]).hex();
    }

    test::buffer packed(rows * alg.digest_size());
    std::string text(2 * packed.size(), '?');
    hl::hash_column(alg, offsets, data, packed, nonces);
    hl::hash_column_hex(alg, offsets, data, text, nonces);
    CAPTURE(subject.label(), rows, least, spread);
    REQUIRE(hl::detail::to_hex(packed) == expected);
    REQUIRE(text == expected);
}

// After the first 64 rows, offsets are checked 64 at a time against the sizes so far. These rows
// lie at the edges of such groups, and in the part group at the end.
constexpr std::size_t long_column = 200;
constexpr std::array<std::size_t, 8> later_rows{64, 65, 100, 127, 128, 191, 192, 198};

// Every row takes two blocks of MD5, except perhaps the odd one.
template <class Offset>
std::vector<Offset> offsets_with(std::size_t odd_row, std::size_t odd_size) {
    std::vector<Offset> offsets{0};
    for (std::size_t row = 0; row < long_column; ++row) {
        offsets.push_back(offsets.back() +
                          static_cast<Offset>(row == odd_row ? odd_size : 56 + row % 64));
    }
    return offsets;
}

} // namespace

TEST_CASE("a column's digests are those of its rows") {
    for (const test::subject& subject : test::all_subjects()) {
        check_column<std::int32_t>(subject, 0, 0, 1);
        check_column<std::uint32_t>(subject, 1, 0, 100);
        check_column<std::int64_t>(subject, 101, 0, 56);
        check_column<std::uint64_t>(subject, 60, 0, 700);
        if (subject.backend == hl::backend::automatic) { // Hex is written in turns of 1,536 rows.
            check_column<std::int32_t>(subject, 1537, 8, 57);
        }
    }
}

TEST_CASE("a column gives hashlib's digests, typed or in hex") {
    const std::array offsets{0, 1, 1, 4};
    std::array<hl::digest<hl::md5>, 3> digests;
    std::string text(96, '?');
    hl::hash_column(hl::md5{}, offsets, "aabc"sv, digests);
    hl::hash_column_hex(hl::md5{}, offsets, "aabc"sv, text);
    CHECK(text == "0cc175b9c0f1b6a831c399e269772661d41d8cd98f00b204e9800998ecf8427e"
                  "900150983cd24fb0d6963f7d28e17f72");
    CHECK(digests[0].hex() + digests[1].hex() + digests[2].hex() == text);
}

TEST_CASE("a bad column is refused before anything is written") {
    std::string out(32, '?');
    const auto hash = [&out]<class Offset>(const std::vector<Offset>& offsets) {
        hl::hash_column(hl::md5{}, offsets, "abcdef"sv, out);
    };
    CHECK_THROWS_WITH(hash(std::vector{0, 4, 2}), contains("must not decrease"));
    CHECK_THROWS_WITH(hash(std::vector{0U, ~0U, 2U}), contains("must not decrease"));
    CHECK_THROWS_WITH(hash(std::vector{0, 4, 7}), contains("within its data"));
    CHECK_THROWS_WITH(hash(std::vector{-1, 0, 1}), contains("within its data"));
    CHECK_THROWS_WITH(hash(std::vector<std::int64_t>{0, 1, 1LL << 32}),
                      contains("within its data"));
    CHECK_THROWS_WITH(hash(std::vector{0, 1}), contains("exactly one digest"));
    CHECK_THROWS_WITH(hl::hash_column_hex(hl::md5{}, std::array{0, 1, 2}, "ab"sv, out),
                      contains("exactly one digest"));
    CHECK_THROWS_WITH(hl::hash_column(hl::any_algorithm{"lemac", hl::lemac::key::zero()},
                                      std::array{0, 1, 2}, "ab"sv, out),
                      contains("needs a nonce"));
    CHECK(out == std::string(32, '?'));
}

TEMPLATE_TEST_CASE("a later row of a column may be shorter or longer than all before", "",
                   std::int32_t, std::uint32_t, std::int64_t, std::uint64_t) {
    const test::buffer data = test::random{23}.bytes(120 * long_column);
    for (const std::size_t odd_row : later_rows) {
        for (const std::size_t odd_size : {0U, 55U, 120U, 1000U}) {
            const auto offsets = offsets_with<TestType>(odd_row, odd_size);
            std::vector<hl::digest<hl::md5>> expected(long_column);
            for (std::size_t row = 0; row < long_column; ++row) {
                expected[row] = hl::hash(
                    hl::md5{}, view{data.data() + offsets[row], data.data() + offsets[row + 1]});
            }
            std::vector<hl::digest<hl::md5>> digests(long_column);
            hl::hash_column(hl::md5{}, offsets, data, digests);
            CAPTURE(odd_row, odd_size);
            REQUIRE(digests == expected);
        }
    }
}

TEMPLATE_TEST_CASE("a bad offset is refused in any later row", "", std::int32_t, std::uint32_t,
                   std::int64_t, std::uint64_t) {
    using limits = std::numeric_limits<TestType>;
    using number = std::make_unsigned_t<TestType>;
    constexpr number top_bit = ~(~number{0} >> 1);
    const test::buffer data(120 * long_column);
    std::string out(16 * long_column, '?');
    for (const std::size_t row : later_rows) {
        auto offsets = offsets_with<TestType>(row, 60);
        const auto good = static_cast<number>(offsets[row + 1]);
        for (const TestType bad :
             {static_cast<TestType>(offsets[row] - 1), static_cast<TestType>(-1), limits::min(),
              limits::max(), static_cast<TestType>(good ^ top_bit),
              static_cast<TestType>(good ^ top_bit >> 1)}) {
            offsets[row + 1] = bad;
            CAPTURE(row, bad);
            CHECK_THROWS_WITH(hl::hash_column(hl::md5{}, offsets, data, out),
                              contains("must not decrease"));
        }
    }

    // Four rows, each as long as the longest before, wrap around to a valid offset.
    std::vector<TestType> wrapping(long_column + 1);
    for (unsigned quarters = 1; quarters < 4; ++quarters) {
        wrapping[63 + quarters] = static_cast<TestType>(quarters * (top_bit >> 1));
    }
    CHECK_THROWS_WITH(hl::hash_column(hl::md5{}, wrapping, data, out),
                      contains("must not decrease"));
    CHECK(out == std::string(out.size(), '?'));
}
