#include "support/catch.hpp"
#include "support/subjects.hpp"

#include "registry.hpp"

#include <hashlanes/format.hpp>

#include <deque>
#include <map>
#include <stdexcept>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace hl = hashlanes;
using namespace std::literals;
using test::view;

namespace {

constexpr auto abc_sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"sv;

template <class Fixed>
Fixed from(view bytes) {
    return Fixed::from_bytes(bytes.first(Fixed::size)).value_or(Fixed::zero());
}

// The vectors run by name; this ties each type, through each call, to its name.
template <class Algorithm, class... Nonce>
void check_like_named(std::string_view name, view key, const Algorithm& alg,
                      const Nonce&... nonce) {
    CAPTURE(name);
    const test::buffer data = test::random{12}.bytes(4096);
    const hl::any_algorithm named{name, key};
    std::vector<view> messages;
    for (std::size_t i = 1; i <= 20; ++i) {
        messages.push_back(view{data}.subspan(i, 32 * i));
    }
    std::vector<hl::digest<Algorithm>> digests(messages.size());
    std::vector<hl::digest<Algorithm>> streamed(messages.size());
    std::vector hashers(messages.size(), hl::hasher{alg});
    hl::hash_many(alg, messages, digests, nonce...);
    hl::update_many(hashers, messages);
    hl::finalize_many(hashers, streamed, std::vector(messages.size(), nonce)...);
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const std::string expected = hl::hash(named, messages[i], nonce.bytes()...).hex();
        CHECK((digests[i].hex() == expected && streamed[i].hex() == expected &&
               hl::hash(alg, messages[i], nonce...).hex() == expected));
    }
}

template <class Algorithm, class... Arguments>
concept can_hash = requires(Algorithm alg, Arguments... rest) { hl::hash(alg, rest...); };

} // namespace

TEST_CASE("each type is the algorithm of its name") {
    const test::buffer random = test::random{13}.bytes(1024);
    const view key = random;
    const view nonce = key.subspan(100);
    hl::detail::for_each_algorithm([&]<class Algorithm>(hl::detail::named<Algorithm> known) {
        const auto info = hl::any_algorithm::find(known.name).value_or(hl::algorithm_info{});
        const view secret = key.first(std::min(info.key_size, key.size()));
        const auto alg = hl::detail::make_algorithm<Algorithm>(secret);
        if constexpr (requires { typename Algorithm::nonce; }) {
            check_like_named(known.name, secret, alg, from<typename Algorithm::nonce>(nonce));
        } else {
            check_like_named(known.name, secret, alg);
        }
    });
    check_like_named("cubehash-r2-8", {}, hl::cubehash<8, hl::cubehash_rev2>{});
}

TEST_CASE("data is any contiguous range of bytes or characters") {
    const hl::sha256 alg;
    CHECK(hl::hash(alg, "abc"s).hex() == abc_sha256);
    CHECK(hl::hash(alg, u8"abc"sv).hex() == abc_sha256);
    CHECK(hl::hash(alg, std::vector<unsigned char>{97, 98, 99}).hex() == abc_sha256);
    CHECK(hl::hash(alg, std::array{std::byte{97}, std::byte{98}, std::byte{99}}).hex() ==
          abc_sha256);

    std::array<hl::digest<hl::sha256>, 2> digests;
    hl::hash_many(alg, std::deque{"x"s, "abc"s}, digests);
    CHECK(digests[1].hex() == abc_sha256);
    STATIC_REQUIRE(!can_hash<hl::sha256, const char*>);
    STATIC_REQUIRE(!can_hash<hl::sha256, std::vector<int>>);
}

TEST_CASE("no key or nonce is implied, and neither stands in for the other") {
    using key = hl::lemac::key;
    using nonce = hl::lemac::nonce;
    STATIC_REQUIRE(can_hash<hl::lemac, view, nonce>);
    STATIC_REQUIRE(!can_hash<hl::lemac, view, key>);
    STATIC_REQUIRE(!can_hash<hl::lemac, view, hl::petitmac::nonce>);
    STATIC_REQUIRE(!can_hash<hl::md5, view, nonce>);
    STATIC_REQUIRE(!std::is_constructible_v<hl::lemac, nonce>);
    STATIC_REQUIRE(!std::is_default_constructible_v<hl::lemac>);
    STATIC_REQUIRE(!std::is_default_constructible_v<hl::hasher<hl::highwayhash<64>>>);
    STATIC_REQUIRE(!std::is_default_constructible_v<key> && !std::is_aggregate_v<key>);
    STATIC_REQUIRE(!std::is_constructible_v<hl::multimixer128, test::buffer>);

    CHECK_FALSE(key::from_bytes(test::buffer(15)));
    CHECK_FALSE(key::from_bytes(test::buffer(17)));
    CHECK_FALSE(key::from_hex(std::string(31, '0')));
    CHECK_FALSE(key::from_hex(std::string(31, '0') + "g"));
    CHECK(key::from_hex(std::string(32, 'F')));
}

TEST_CASE("the bytes of a temporary outlive it") {
    const auto key =
        hl::lemac::key::from_hex(std::string(32, 'a')).value_or(hl::lemac::key::zero()).bytes();
    CHECK(key[15] == std::byte{0xaa});
    const auto typed = hl::hash(hl::sha256{}, "abc"sv).bytes();
    const auto named = hl::hash(hl::any_algorithm{"sha256"}, "abc"sv).bytes();
    CHECK(hl::any_digest::from_bytes(typed) == hl::any_digest::from_hex(abc_sha256));
    CHECK(hl::any_digest::from_bytes(named) == hl::any_digest::from_hex(abc_sha256));
}

TEST_CASE("any_algorithm takes typed keys and nonces too") {
    const hl::any_algorithm mac{"lemac", hl::lemac::key::zero()};
    CHECK(hl::hash(mac, "hello"sv, hl::lemac::nonce::zero()).hex() ==
          "b2e64fbf9da60940f54a4cd3ee07c37d");
}

TEST_CASE("hex takes exactly the hex digits") {
    using one_byte = hl::digest<hl::cubehash<8>>;
    for (int code = 0; code < 256; ++code) {
        const std::string text{'0', static_cast<char>(code)};
        const auto parsed = one_byte::from_hex(text);
        CAPTURE(code);
        REQUIRE(parsed.has_value() == (std::isxdigit(code) != 0));
        if (parsed) {
            CHECK(parsed->hex() == fmt::format("{:02x}", std::stoi(text, nullptr, 16)));
        }
    }
}

TEST_CASE("digests compare, print and work as map keys") {
    const auto abc = hl::hash(hl::sha256{}, "abc"sv);
    const auto other = hl::hash(hl::sha256{}, "abd"sv);
    CHECK(abc == hl::digest<hl::sha256>::from_hex(abc_sha256));
    CHECK(abc == hl::digest<hl::sha256>::from_bytes(abc.bytes()));
    CHECK(abc != other);
    CHECK(fmt::format("{}", abc) == abc_sha256);
    CHECK(std::unordered_set{abc, other, abc}.size() == 2);
    CHECK(std::map{std::pair{abc, 1}, std::pair{other, 2}}.at(other) == 2);

    CHECK_FALSE(hl::digest<hl::sha256>::from_hex(abc_sha256.substr(2)));
    CHECK_FALSE(hl::any_digest::from_hex(""));
    CHECK_FALSE(hl::any_digest::from_hex("abc"));
    CHECK(hl::any_digest::from_hex("ab") != hl::any_digest::from_hex("ab00"));
}

TEST_CASE("a typed digest is exactly its bytes, and may be hashed") {
    using digest = hl::digest<hl::sha256>;
    STATIC_REQUIRE(sizeof(digest) == 32 && std::is_trivially_copyable_v<digest>);
    // By hashlib.
    constexpr auto twice = "4f8b42c22dd3729b519ba6f68d2da7cc5b2d606d05daed5ad5128cc03e6c6358"sv;
    const std::array once{hl::hash(hl::sha256{}, "abc"sv), digest{}};
    CHECK(hl::hash(hl::sha256{}, once[0]).hex() == twice);
    CHECK(hl::hash(hl::sha256{}, hl::hash(hl::any_algorithm{"sha256"}, "abc"sv)).hex() == twice);

    std::array<unsigned char, 64> flat{};
    hl::hash_many(hl::sha256{}, once, flat);
    CHECK(digest::from_bytes(std::span{flat}.first(32)) == digest::from_hex(twice));
    CHECK(digest::from_bytes(std::span{flat}.last(32)) == hl::hash(hl::sha256{}, digest{}));
    CHECK_THROWS_WITH(hl::hash_many(hl::sha256{}, once, std::span{flat}.first(63)),
                      contains("exactly one digest"));
}

TEST_CASE("to_hex writes into a buffer that has room") {
    const auto abc = hl::hash(hl::sha256{}, "abc"sv);
    std::string buffer(65, '!');
    CHECK(abc.to_hex(buffer) == abc_sha256);
    CHECK(buffer.back() == '!');
    CHECK_THROWS_WITH(abc.to_hex(std::span{buffer}.first(63)), contains("needs room"));
}

TEST_CASE("HighwayHash-64 keys a hash table") {
    const auto key = hl::highwayhash<64>::key::zero();
    CHECK(hl::hash(hl::highwayhash<64>{key}, ""sv).to_uint64() == 0x7035da75b9d54469);

    std::unordered_map<std::string, int, hl::highway_string_hash, std::equal_to<>> map{
        0, hl::highway_string_hash{key}};
    map["one"] = 1;
    CHECK(map.contains("one"sv));
    CHECK(map.contains("one"));
    CHECK_FALSE(map.contains("two"sv));
}

TEST_CASE("any_algorithm names what is wrong") {
    const test::buffer key(16);
    for (const char* name : {"", "SHA256", "cubehash-r3-", "cubehash-r3-0", "cubehash-r3-12",
                             "cubehash-r3-520", "cubehash-r3-0256", "cubehash-r3-256x"}) {
        CHECK_THROWS_WITH(hl::any_algorithm{name}, contains("no algorithm is named"));
    }
    CHECK_THROWS_WITH(hl::any_algorithm{"lemac"}, contains("needs a key of 16 bytes"));
    CHECK_THROWS_WITH(hl::any_algorithm{"hmac-sha256"}, contains("needs a key"));
    CHECK_THROWS_WITH(hl::any_algorithm{"multimixer-128"}, contains("needs a key"));
    CHECK_THROWS_WITH(hl::any_algorithm("highwayhash-64", key), contains("32 bytes, not 16"));
    CHECK_THROWS_WITH(hl::any_algorithm("md5", key), contains("takes no key"));
    CHECK_THROWS_WITH(hl::any_algorithm("multimixer-128", test::buffer(32)), contains("temporary"));
    CHECK(hl::any_algorithm("lemac", test::buffer(16)).name() == "lemac");
    CHECK_THROWS_WITH(hl::hash(hl::any_algorithm("lemac", key), key), contains("needs a nonce"));
    CHECK_THROWS_WITH(hl::hash(hl::any_algorithm("md5"), key, key), contains("takes no nonce"));
    CHECK_THROWS_AS(hl::with_backend(hl::md5{}, hl::backend::aesni), std::invalid_argument);
}

TEST_CASE("Multimixer never pads, drops bytes or repeats its key") {
    const test::buffer key(70);
    const auto check = [](const auto& alg) {
        CHECK_THROWS_WITH(hl::hash(alg, view{}), contains("empty message"));
        CHECK_THROWS_WITH(hl::hash(alg, test::buffer(33)), contains("multiple of 32"));
        CHECK_THROWS_WITH(hl::hash(alg, test::buffer(96)), contains("key is shorter"));
        hl::hasher streamed{alg};
        CHECK_THROWS_WITH(streamed.update(test::buffer(65)).finalize(), contains("multiple of 32"));
        CHECK_THROWS_WITH(streamed.update(test::buffer(6)), contains("key is shorter"));
        CHECK(streamed.size() == 65);
    };
    check(hl::multimixer128{key});
    check(hl::any_algorithm{"multimixer-128", key});
    CHECK_THROWS_WITH(hl::f128(key), contains("32 bytes"));
}

// NOLINTNEXTLINE(cert-err58-cpp)
static const auto before_main = hl::hash(hl::any_algorithm{"sha256"}, "abc"sv);

TEST_CASE("hashing works in a static initialiser") { CHECK(before_main.hex() == abc_sha256); }
