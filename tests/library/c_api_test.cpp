// What the C calls refuse. tests/consumers calls them from C and from Python.

#include "support/catch.hpp"

#include <hashlanes/hashlanes.h>

#include <array>
#include <cstdint>
#include <string>

namespace {

std::string refusal(hashlanes_status status) {
    const char* message = nullptr;
    REQUIRE(hashlanes_last_error(&message) == HASHLANES_OK);
    return status == HASHLANES_INVALID_ARGUMENT ? message : "not refused";
}

} // namespace

TEST_CASE("the C calls name what is wrong, and change nothing") {
    hashlanes_algorithm* md5 = nullptr;
    CHECK_THAT(refusal(hashlanes_algorithm_create("md4", nullptr, 0, &md5)),
               contains("no algorithm is named 'md4'"));
    CHECK_THAT(refusal(hashlanes_algorithm_create(nullptr, nullptr, 0, &md5)),
               contains("name is null"));
    CHECK_THAT(refusal(hashlanes_algorithm_create("lemac", "abc", 3, &md5)),
               contains("16 bytes, not 3"));
    CHECK_THAT(refusal(hashlanes_algorithm_create(std::string(999, 'x').c_str(), nullptr, 0, &md5)),
               contains("'xxx"));
    REQUIRE(md5 == nullptr);
    REQUIRE(hashlanes_algorithm_create("md5", nullptr, 0, &md5) == HASHLANES_OK);

    std::string out(32, '?');
    CHECK_THAT(refusal(hashlanes_hash(nullptr, "a", 1, out.data(), 16, nullptr, 0)),
               contains("algorithm is null"));
    CHECK_THAT(refusal(hashlanes_hash(md5, nullptr, 1, out.data(), 16, nullptr, 0)),
               contains("data is null"));
    CHECK_THAT(refusal(hashlanes_hash(md5, "a", 1, out.data(), 15, nullptr, 0)),
               contains("exactly"));
    CHECK_THAT(refusal(hashlanes_hash(md5, "a", 1, out.data(), 16, "n", 1)),
               contains("takes no nonce"));

    const std::array<hashlanes_bytes, 2> messages{{{"a", 1}, {nullptr, 1}}};
    CHECK_THAT(refusal(hashlanes_hash_many(md5, messages.data(), 2, out.data(), 32, nullptr, 0)),
               contains("is null"));
    const std::array<std::int32_t, 3> offsets{0, 2, 1};
    hashlanes_column column{2, offsets.data(), 4, "ab", 2};
    CHECK_THAT(refusal(hashlanes_hash_column(md5, &column, out.data(), 32, nullptr, 0)),
               contains("must not decrease"));
    column.offset_size = 2;
    CHECK_THAT(refusal(hashlanes_hash_column_hex(md5, &column, out.data(), 32, nullptr, 0)),
               contains("4 or 8"));

    std::array<hashlanes_hasher*, 2> hashers{};
    REQUIRE(hashlanes_hasher_create(md5, hashers.data()) == HASHLANES_OK);
    CHECK(hashlanes_algorithm_destroy(md5) == HASHLANES_OK);
    const std::array<hashlanes_bytes, 2> chunks{{{"a", 1}, {"b", 1}}};
    CHECK_THAT(refusal(hashlanes_update_many(hashers.data(), chunks.data(), 2)),
               contains("null pointer"));
    CHECK_THAT(refusal(hashlanes_finalize(hashers[0], out.data(), 32, nullptr, 0)),
               contains("exactly"));
    CHECK(out == std::string(32, '?'));

    CHECK(hashlanes_finalize(hashers[0], out.data(), 16, nullptr, 0) == HASHLANES_OK);
    CHECK(out.starts_with("\xd4\x1d\x8c\xd9")); // Still the empty message.
    CHECK(hashlanes_hasher_destroy(hashers[0]) == HASHLANES_OK);
}
