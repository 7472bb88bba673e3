#include "support/catch.hpp"
#include "support/environment.hpp"
#include "support/subjects.hpp"

#include <memory>
#include <numeric>
#include <ranges>
#include <stdexcept>

namespace hl = hashlanes;
using test::view;

namespace {

using hasher_list = std::vector<hl::hasher<hl::any_algorithm>>;

const test::buffer& data() {
    static const test::buffer bytes = test::random{6}.bytes(test::subject::longest_message);
    return bytes;
}

// Each takes its own way through the scheduler or the padding.
enum class lengths : std::uint8_t {
    equal,
    equal_and_long,
    near_a_block_end,
    whole_blocks,
    short_ones,
    skewed
};

std::vector<view> make_messages(const test::subject& subject, std::size_t count, lengths kind,
                                test::random& random) {
    const std::size_t common = random.below(300);
    std::vector<view> messages;
    for (std::size_t i = 0; i < count; ++i) {
        const std::array sizes{common,
                               512 + common,
                               120 + random.below(12),
                               64 * random.below(10),
                               random.below(200),
                               random.below(std::size_t{64} << random.below(8))};
        messages.push_back(view{data()}.subspan(
            random.below(1000), subject.fit(sizes[static_cast<std::size_t>(kind)])));
    }
    return messages;
}

std::vector<std::size_t> batch_sizes(const test::subject& subject) {
    const std::size_t lanes = hl::chosen_kernels(subject.make()).lanes;
    if (test::environment("HASHLANES_QUICK") == "1") {
        return {0, 2, lanes / 3, lanes / 2, lanes * 2 / 3, 2 * lanes + 1};
    }
    std::vector<std::size_t> sizes{250};
    for (std::size_t count = 0; count <= 2 * lanes + 1; ++count) {
        sizes.push_back(count);
    }
    return sizes;
}

} // namespace

TEST_CASE("hash_many equals hash, for any number of messages of any lengths") {
    test::random random{7};
    for (const test::subject& subject : test::all_subjects()) {
        const auto alg = subject.make();
        for (const std::size_t count : batch_sizes(subject)) {
            for (const lengths kind :
                 {lengths::equal, lengths::equal_and_long, lengths::near_a_block_end,
                  lengths::short_ones, lengths::skewed}) {
                const std::vector<view> messages = make_messages(subject, count, kind, random);
                std::vector<view> nonces;
                std::vector<hl::any_digest> expected;
                for (std::size_t i = 0; i < count; ++i) {
                    nonces.push_back(subject.nonce(i));
                    expected.push_back(hl::hash(alg, messages[i], nonces[i]));
                }
                std::vector<hl::any_digest> digests(count);
                hl::hash_many(alg, messages, digests, nonces);
                CAPTURE(subject.label(), count, kind);
                REQUIRE(digests == expected);
            }
        }
    }
}

// A short message waits in one of up to 16 queues, by its blocks. So do the last bytes of a long
// one, if no more than 15 blocks are left when another lane ends.
TEST_CASE("lengths may lie on either side of each limit of the scheduler's queues") {
    constexpr std::array<std::size_t, 8> short_of_a_block{0, 1, 8, 9, 16, 17, 31, 32};
    test::random random{22};
    for (const test::subject& subject : test::all_subjects()) {
        const auto alg = subject.make();
        const std::size_t lanes = hl::chosen_kernels(alg).lanes;
        if (lanes == 1) {
            continue;
        }
        const std::size_t block = alg.block_size();
        std::vector<view> messages;
        std::vector<hl::any_digest> expected;
        for (const std::size_t missing : short_of_a_block) {
            for (std::size_t blocks = 1; blocks <= 34; ++blocks) {
                messages.push_back(view{data()}.subspan(random.below(1000),
                                                        blocks * block - std::min(missing, block)));
                expected.push_back(hl::hash(alg, messages.back(), subject.nonce()));
            }
        }
        const auto check = [&](const std::vector<std::size_t>& picks) {
            std::vector<view> batch;
            std::vector<hl::any_digest> wanted;
            for (const std::size_t pick : picks) {
                batch.push_back(messages[pick]);
                wanted.push_back(expected[pick]);
            }
            std::vector<hl::any_digest> as_rows(batch.size());
            std::vector<hl::any_digest> as_jobs(batch.size());
            hl::hash_many(alg, batch, as_rows, subject.nonce());
            hl::hash_many(std::vector(batch.size(), &alg), batch, as_jobs, subject.nonce());
            CAPTURE(subject.label(), picks);
            REQUIRE(as_rows == wanted);
            REQUIRE(as_jobs == wanted);
        };
        for (const std::size_t count : {std::size_t{2}, std::size_t{3}, lanes / 2 + 1, lanes + 1}) {
            for (std::size_t round = 0; round < 1 + 64 / count; ++round) {
                std::vector<std::size_t> picks(count);
                std::ranges::generate(picks, [&] { return random.below(messages.size()); });
                check(picks);
            }
        }
        std::vector<std::size_t> all(messages.size());
        std::iota(all.begin(), all.end(), std::size_t{0});
        check(all);
    }
}

TEST_CASE("update_many and finalize_many equal one stream at a time, each under its own key") {
    test::random random{8};
    for (const test::subject& subject : test::all_subjects()) {
        for (const std::size_t count : batch_sizes(subject)) {
            const std::vector<view> messages = make_messages(
                subject, count, count % 3 == 2 ? lengths::whole_blocks : lengths::skewed, random);
            hasher_list together;
            std::vector<hl::any_digest> expected;
            for (std::size_t i = 0; i < count; ++i) {
                const auto alg = subject.make(i);
                together.emplace_back(alg);
                expected.push_back(hl::hash(alg, messages[i], subject.nonce()));
            }
            for (const std::size_t limit : {40U, 150U, 1500U, 0U}) {
                std::vector<view> chunks;
                for (std::size_t i = 0; i < count; ++i) {
                    const view rest = messages[i].subspan(together[i].size() & SIZE_MAX);
                    chunks.push_back(
                        limit == 0 ? rest : rest.first(std::min(random.below(limit), rest.size())));
                }
                hl::update_many(together, chunks);
            }
            std::vector<hl::any_digest> digests(count);
            hl::finalize_many(together, digests, subject.nonce());
            CAPTURE(subject.label(), count);
            REQUIRE(digests == expected);
        }
    }
}

TEST_CASE("streams with nothing left but their padding each pad to their own length") {
    std::vector<hl::hasher<hl::sha256>> hashers(50);
    std::vector<hl::digest<hl::sha256>> expected;
    for (std::size_t i = 0; i < hashers.size(); ++i) {
        const view message = view{data()}.subspan(i, i % 3 * 64);
        hashers[i].update(message);
        expected.push_back(hl::hash(hl::sha256{}, message));
    }
    std::vector<hl::digest<hl::sha256>> digests(hashers.size());
    hl::finalize_many(hashers, digests);
    CHECK(digests == expected);
}

TEST_CASE("one batch may mix algorithms") {
    const view message = view{data()}.first(640);
    hasher_list mixed;
    std::vector<view> nonces;
    std::vector<hl::any_digest> expected;
    for (const test::subject& subject : test::all_subjects()) {
        for (std::size_t i = 0; i < 3; ++i) {
            mixed.emplace_back(subject.make(i));
            nonces.push_back(subject.nonce());
            expected.push_back(hl::hash(subject.make(i), message, subject.nonce()));
        }
    }
    std::vector<hl::any_digest> digests(mixed.size());
    hl::update_many(mixed, std::vector<view>(mixed.size(), message));
    hl::finalize_many(mixed, digests, nonces);
    CHECK(digests == expected);
}

TEST_CASE("a batch with a bad argument throws before it changes anything") {
    const view key = view{data()}.first(64);
    const hl::multimixer128 mixer{key};
    const std::vector<view> good_then_long{key, view{data()}.first(96)};
    std::vector<hl::digest<hl::multimixer128>> digests(2);
    std::vector two_hashers(2, hl::hasher{mixer});

    CHECK_THROWS_WITH(hl::hash_many(mixer, good_then_long, digests), contains("key is shorter"));
    CHECK_THROWS_WITH(hl::update_many(two_hashers, good_then_long), contains("key is shorter"));
    CHECK_THROWS_WITH(hl::hash_many(mixer, std::vector{key}, digests), contains("one digest per"));
    CHECK_THROWS_WITH(hl::update_many(two_hashers, std::vector{key}), contains("one chunk per"));
    CHECK(two_hashers[0].size() == 0);

    two_hashers[0].update(key);
    CHECK_THROWS_WITH(hl::finalize_many(two_hashers, digests), contains("empty message"));
    CHECK(digests[0] == hl::digest<hl::multimixer128>{});

    const hl::lemac mac{hl::lemac::key::zero()};
    std::vector<hl::digest<hl::lemac>> tags(2);
    CHECK_THROWS_AS(
        hl::hash_many(mac, good_then_long, tags, std::vector(3, hl::lemac::nonce::zero())),
        std::invalid_argument);
}

TEST_CASE("an output is refused if its size is right only modulo 2^32") {
    const auto messages =
        std::views::transform(std::views::iota(0, 1 << 28), [](int) { return view{}; });
    CHECK_THROWS_WITH(hl::hash_many(hl::md5{}, messages, std::span<std::byte>{}),
                      contains("exactly one digest"));
}

TEST_CASE("a hasher that occurs several times gets its chunks in order") {
    test::random random{15};
    for (const test::subject& subject : test::all_subjects()) {
        hasher_list together(20, hl::hasher{subject.make()});
        hasher_list alone = together;
        std::vector<hl::hasher<hl::any_algorithm>*> pointers;
        const std::vector<view> chunks = make_messages(subject, 70, lengths::short_ones, random);
        for (const view chunk : chunks) {
            const std::size_t which = pointers.size() < 20 ? pointers.size() : random.below(20);
            pointers.push_back(&together[which]);
            alone[which].update(chunk);
        }
        hl::update_many(pointers, chunks);
        std::vector<hl::any_digest> digests(20);
        hl::finalize_many(std::span{pointers}.first(20), digests, subject.nonce());
        for (std::size_t i = 0; i < alone.size(); ++i) {
            CAPTURE(subject.label(), i);
            REQUIRE(digests[i] == alone[i].finalize(subject.nonce()));
        }
    }
}

TEST_CASE("a repeated hasher is checked against all of its chunks, and a null one is refused") {
    const view key = view{data()}.first(64);
    const auto owned = std::make_shared<hl::hasher<hl::multimixer128>>(hl::multimixer128{key});
    CHECK_THROWS_WITH(hl::update_many(std::vector(2, owned), std::vector(2, key)),
                      contains("key is shorter"));
    CHECK_THROWS_WITH(hl::update_many(std::vector{owned, decltype(owned){}}, std::vector(2, key)),
                      contains("null pointer"));
    CHECK(owned->size() == 0);
}

TEST_CASE("each message continues a copy of the prefix") {
    test::random random{16};
    for (const test::subject& subject : test::all_subjects()) {
        const auto alg = subject.make();
        for (const std::size_t size : {0U, 5U, 63U, 128U, 200U, 300U}) {
            hl::hasher prefix{alg};
            prefix.update(view{data()}.first(size));
            std::vector<view> messages = make_messages(subject, size == 5 || size == 128 ? 100 : 9,
                                                       lengths::short_ones, random);
            std::vector<hl::any_digest> expected;
            for (view& message : messages) {
                message = view{message.data(),
                               message.size() + (subject.views_key() ? 32 - size % 32 : 0)};
                test::buffer joined(data().data(), data().data() + size);
                joined.insert(joined.end(), message.begin(), message.end());
                expected.push_back(hl::hash(alg, joined, subject.nonce()));
            }
            std::vector<hl::any_digest> digests(messages.size());
            hl::hash_many(prefix, messages, digests, subject.nonce());
            CAPTURE(subject.label(), size);
            REQUIRE(digests == expected);
        }
    }
}

TEST_CASE("a prefix may end on or within a block of any size") {
    using odd = hl::cubehash<256, hl::cubehash_variant{2, 1, 33, 2}>;
    for (const std::size_t size : {33U, 40U}) {
        const std::array messages{view{data()}.subspan(size, 3), view{data()}.subspan(size, 900)};
        std::array<hl::digest<odd>, 2> digests;
        hl::hash_many(hl::hasher<odd>{}.update(view{data()}.first(size)), messages, digests);
        CHECK(digests[0] == hl::hash(odd{}, view{data()}.first(size + 3)));
        CHECK(digests[1] == hl::hash(odd{}, view{data()}.first(size + 900)));
    }
}

TEST_CASE("each message may have a key of its own") {
    test::random random{17};
    for (const test::subject& subject : test::all_subjects()) {
        const std::vector<view> messages = make_messages(subject, 60, lengths::skewed, random);
        std::vector<hl::any_algorithm> keys;
        std::vector<view> nonces;
        std::vector<hl::any_digest> expected;
        for (std::size_t i = 0; i < messages.size(); ++i) {
            keys.push_back(subject.make(i));
            nonces.push_back(subject.nonce(i));
            expected.push_back(hl::hash(keys[i], messages[i], nonces[i]));
        }
        std::vector<hl::any_digest> digests(messages.size());
        hl::hash_many(keys, messages, digests, nonces);
        CAPTURE(subject.label());
        REQUIRE(digests == expected);
        CHECK_THROWS_WITH(hl::hash_many(std::span{keys}.first(2), messages, digests, nonces),
                          contains("one algorithm"));
    }
}

TEST_CASE("views may make strings and nonces on the fly") {
    const auto text = [](int i) { return std::string(static_cast<std::size_t>(i), 'x'); };
    const auto nonce = [](int i) {
        return hl::lemac::nonce::from_bytes(view{data().data() + i, 16})
            .value_or(hl::lemac::nonce::zero());
    };
    const auto texts = std::views::transform(std::views::iota(0, 250), text);
    const auto nonces = std::views::transform(std::views::iota(0, 250), nonce);
    const hl::lemac mac{hl::lemac::key::zero()};
    std::vector<hl::digest<hl::lemac>> expected(250);
    std::ranges::transform(
        texts, nonces, expected.begin(),
        [&mac](const auto& message, const auto& once) { return hl::hash(mac, message, once); });

    std::vector tags(4, decltype(expected)(250));
    std::vector hashers(250, hl::hasher{mac});
    hl::hash_many(mac, texts, tags[0], nonces);
    hl::hash_many(hl::hasher{mac}, texts, tags[1], nonces);
    hl::hash_many(std::vector(250, &mac), texts, tags[2], nonces);
    hl::update_many(hashers, texts);
    hl::finalize_many(hashers, tags[3], nonces);
    CHECK(tags == std::vector(4, expected));
}

TEST_CASE("long messages that lie a power of two apart, and so start out of step, hash alike") {
    constexpr std::size_t size = 256 << 10;
    const test::buffer memory = test::random{21}.bytes(size + 20 * 16384);
    std::vector<view> messages;
    std::vector<hl::digest<hl::md5>> expected;
    for (std::size_t i = 0; i < 20; ++i) {
        messages.push_back(view{memory}.subspan(i * 16384, size));
        expected.push_back(hl::hash(hl::md5{}, messages.back()));
    }
    std::vector<hl::digest<hl::md5>> digests(messages.size());
    std::vector<hl::hasher<hl::md5>> hashers(messages.size());
    hl::hash_many(hl::md5{}, messages, digests);
    CHECK(digests == expected);
    hl::update_many(hashers, messages);
    hl::finalize_many(hashers, digests);
    CHECK(digests == expected);
}
