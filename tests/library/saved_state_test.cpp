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

TEST_CASE("a batch may continue a prefix whose length in bits exceeds 32 bits") {
    struct sample {
        std::string_view name;
        std::string_view saved;    // After 2^29 + 256 zeros.
        std::string_view expected; // By hashlib: the MD5 of all of the batch's digests.
    };
    constexpr std::array<sample, 4> samples{{
        {"md5",
         "686c73740193b885adfe0da089cdf634904fd59f7100010020000000002ba101c4082f686e789d88"
         "9a2e807d8c4c5272a4b3b02394",
         "f1a5776f819bb31e1c58c394459393a1"},
        {"sha1",
         "686c7374015ba93c9db0cff93f52b521d7420e43f60001002000000000abb4bf5c0106db31f5e6c2"
         "40f810814adcf598de0000000000000000000000009f099792f9e3c036",
         "713bca3506c84a0cc10427f7a7e0a768"},
        {"sha256",
         "686c7374016e340b9cffb37a989ca544e6bb780a2c0001002000000000ada246976dfbb7e4400c49"
         "227fe4e1506566b8bd08ebc7084aa907a1da5267da7ce31ffe1fec6cc7",
         "f8670eeb19a3305b61dfc7db8b0d6160"},
        {"sha512",
         "686c737401b8244d028981d693af7b456af8efa4ca00010020000000007aaccc3111072960d8b230"
         "636bb292ec372cc558335f4d90226091407b5c50eeabf64c830c1c290764b212e589c2392dab045c"
         "e386008ccf2991f769f24ca441b72b8f0fe3de02ba",
         "b8cacd11a996e1fd4ff628235cf5789d"},
    }};
    test::buffer ascending(200);
    std::vector<view> messages;
    for (std::size_t i = 0; i < ascending.size(); ++i) {
        ascending[i] = static_cast<std::byte>(i);
        messages.push_back(view{ascending}.first(i + 1));
    }
    for (const sample& each : samples) {
        test::buffer saved(each.saved.size() / 2);
        REQUIRE(hl::detail::from_hex(each.saved, saved));
        const hl::any_algorithm alg{each.name};
        for (const hl::backend backend : test::backends_to_test(alg)) {
            const auto prefix = any_hasher::restore(hl::with_backend(alg, backend), saved)
                                    .value_or(any_hasher{alg});
            test::buffer digests(messages.size() * alg.digest_size());
            hl::hash_many(prefix, messages, digests);
            CAPTURE(each.name, name_of(backend));
            CHECK(hl::hash(hl::md5{}, digests).hex() == each.expected);
        }
    }
}
