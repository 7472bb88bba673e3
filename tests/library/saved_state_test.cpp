#include "support/catch.hpp"
#include "support/subjects.hpp"

namespace hl = hashlanes;
using namespace std::literals;
using test::view;

namespace {

using any_hasher = hl::hasher<hl::any_algorithm>;

template <class Hasher>
concept can_save = requires(Hasher hasher) { hasher.save(); };

} // namespace

TEST_CASE("a restored hasher goes on where the saved one stopped, on any backend") {
    const test::buffer data = test::random{18}.bytes(700);
    for (const test::subject& subject : test::all_subjects()) {
        const hl::any_algorithm alg = subject.make();
        CAPTURE(subject.label());
        if (subject.info.key_size != 0) {
            CHECK_THROWS_WITH(any_hasher{alg}.save(), contains("keyed hasher"));
            continue;
        }
        const hl::any_algorithm portable = hl::with_backend(alg, hl::backend::portable);
        for (const std::size_t cut : {0U, 1U, 64U, 200U, 256U, 699U}) {
            const auto saved = any_hasher{alg}.update(view{data}.first(cut)).save();
            CHECK(saved == any_hasher{portable}.update(view{data}.first(cut)).save());
            auto again = any_hasher::restore(alg, saved).value_or(any_hasher{alg});
            CHECK(again.size() == cut);
            CHECK(again.update(view{data}.subspan(cut)).finalize() == hl::hash(alg, data));
        }
    }
    STATIC_REQUIRE(can_save<hl::hasher<hl::md5>> && !can_save<hl::hasher<hl::lemac>>);
}

TEST_CASE("a hasher saves the same bytes by type as by name") {
    const test::buffer data = test::random{19}.bytes(200);
    CHECK(hl::hasher<hl::sha256>{}.update(data).save() ==
          any_hasher{hl::any_algorithm{"sha256"}}.update(data).save());
}

TEST_CASE("a damaged state is not restored") {
    const auto saved = hl::hasher<hl::sha1>{}.update(test::random{20}.bytes(70)).save();
    REQUIRE(hl::hasher<hl::sha1>::restore(hl::sha1{}, saved));
    for (std::size_t bit = 0; bit < 8 * saved.size(); ++bit) {
        test::buffer damaged = saved;
        damaged[bit / 8] ^= std::byte{1} << bit % 8;
        REQUIRE_FALSE(hl::hasher<hl::sha1>::restore(hl::sha1{}, damaged));
        REQUIRE_FALSE(hl::hasher<hl::sha1>::restore(hl::sha1{}, view{saved}.first(bit / 8)));
    }
}

TEST_CASE("a state is restored by its own algorithm only") {
    const std::array names{"md5",           "sha1",          "sha256",        "sha384",
                           "sha512",        "crc32",         "crc32c",        "crc64nvme",
                           "cubehash-r2-8", "cubehash-r3-8", "cubehash-r3-16"};
    for (const std::string_view saver : names) {
        const auto saved = any_hasher{hl::any_algorithm{saver}}.update("abc"sv).save();
        for (const std::string_view reader : names) {
            CAPTURE(saver, reader);
            CHECK(any_hasher::restore(hl::any_algorithm{reader}, saved).has_value() ==
                  (saver == reader));
        }
    }
}

TEST_CASE("a later format is refused by its number, and an impossible length as damage") {
    const auto restore_with = [](std::size_t at, std::byte value) {
        auto saved = hl::hasher<hl::md5>{}.save();
        saved[at] = value;
        std::ranges::copy(hl::hash(hl::crc64nvme{}, view{saved}.first(saved.size() - 8)).bytes(),
                          saved.end() - 8);
        return hl::hasher<hl::md5>::restore(hl::md5{}, saved);
    };
    CHECK_THROWS_WITH(restore_with(4, std::byte{2}), contains("saved in format 2"));
    CHECK_FALSE(restore_with(21, std::byte{63}));
}
