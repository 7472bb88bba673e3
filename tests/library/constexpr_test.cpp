// The compiler runs these. The expected values come from other implementations.

#include <hashlanes/hashlanes.hpp>

#include <array>
#include <string_view>

namespace hl = hashlanes;
using namespace std::literals;

namespace {

template <class Algorithm>
constexpr bool is(const hl::digest<Algorithm>& value, std::string_view hex) {
    return value == hl::digest<Algorithm>::from_hex(hex);
}

static_assert(is(hl::hash(hl::md5{}, "abc"sv), "900150983cd24fb0d6963f7d28e17f72"));
static_assert(!is(hl::hash(hl::md5{}, "abd"sv), "900150983cd24fb0d6963f7d28e17f72"));
static_assert(is(hl::hash(hl::sha1{}, "abc"sv), "a9993e364706816aba3e25717850c26c9cd0d89d"));
static_assert(is(hl::hash(hl::sha256{}, "abc"sv),
                 "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
static_assert(is(hl::hash(hl::cubehash<256>{}, "abc"sv),
                 "0bff398cba8200a6914e740b3b092e46e9658bf84fb5921b29b346ab34294238"));

static_assert(is(hl::hash(hl::sha384{}, "abc"sv),
                 "cb00753f45a35e8bb5a03d699ac65007272c32ab0eded163"
                 "1a8b605a43ff5bed8086072ba1e7cc2358baeca134c825a7"));
static_assert(is(hl::hash(hl::sha512{}, "abc"sv),
                 "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
                 "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"));

static_assert(is(hl::hash(hl::crc32{}, "123456789"sv), "cbf43926"));
static_assert(is(hl::hash(hl::crc32c{}, "123456789"sv), "e3069283"));
static_assert(is(hl::hash(hl::crc64nvme{}, "123456789"sv), "ae8b14860a799888"));
static_assert(is(hl::combine(hl::hash(hl::crc32{}, "1234"sv), hl::hash(hl::crc32{}, "56789"sv), 5),
                 "cbf43926"));

// Case 2 of RFC 2202 and of RFC 4231.
static_assert(is(hl::hash(hl::hmac<hl::md5>{"Jefe"sv}, "what do ya want for nothing?"sv),
                 "750c783e6ab0b503eaa86e310a5db738"));
static_assert(is(hl::hash(hl::hmac<hl::sha256>{"Jefe"sv}, "what do ya want for nothing?"sv),
                 "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"));

// 00 01 02 ...
constexpr auto counting = [] {
    std::array<std::byte, 256> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = static_cast<std::byte>(i);
    }
    return bytes;
}();

template <class Fixed>
constexpr Fixed counted() {
    return Fixed::from_bytes(std::span{counting}.first(Fixed::size)).value_or(Fixed::zero());
}

template <class Mac>
constexpr auto tag() {
    const Mac mac{counted<typename Mac::key>()};
    return hl::hash(mac, std::span{counting}.first(65), counted<typename Mac::nonce>());
}

static_assert(is(tag<hl::lemac>(), "d58dfdbe8b0224e1d5106ac4d775beef"));
static_assert(is(tag<hl::petitmac>(), "2a7a9626edf82f6cbde155075e426f87"));

static_assert(hl::hash(hl::highwayhash<64>{counted<hl::highwayhash<64>::key>()},
                       std::span{counting}.first(39))
                  .to_uint64() == 0xa150f2f90c3f97dc);

static_assert(is(hl::hash(hl::multimixer128{counting}, std::span{counting}.last(64)),
                 "00482192824659b480a69e6eeed3c7c300061e4e5e6438d480669f30d2f7aae5"
                 "007d7a2f1ce91f7e00a993f601a3ec9c008a945650103a8b006c97b9a280897a"));

// z[0] = 0x03020100 * 0x13121110, whose second byte is 0x10.
static_assert(hl::f128(std::span{counting}.first(32))[1] == std::byte{0x10});

static_assert([] {
    const std::array messages{"a"sv, "abc"sv};
    std::array<hl::digest<hl::md5>, 2> at_once;
    std::array<hl::digest<hl::md5>, 2> streamed;
    std::array<hl::hasher<hl::md5>, 2> hashers;
    hl::hash_many(hl::md5{}, messages, at_once);
    hl::update_many(hashers, messages);
    hl::finalize_many(hashers, streamed);
    return at_once == streamed && is(at_once[0], "0cc175b9c0f1b6a831c399e269772661");
}());

static_assert([] {
    std::array<hl::digest<hl::md5>, 2> rows;
    std::array<hl::digest<hl::md5>, 1> continued;
    std::array<char, 32> text{};
    hl::hash_column(hl::md5{}, std::array{0, 1, 4}, "aabc"sv, rows);
    hl::hash_many(hl::hasher<hl::md5>{}.update("a"sv), std::array{"bc"sv}, continued);
    return rows[1] == continued[0] && rows[1].to_hex(text) == "900150983cd24fb0d6963f7d28e17f72";
}());

} // namespace
