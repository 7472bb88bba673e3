#pragma once

// The one list of algorithms. `any_algorithm`, and through it the C API and the tools, follow from
// it, as do the tests and the benchmark.

#include <hashlanes/hashlanes.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace hashlanes::detail {

template <class Algorithm>
struct named {
    using type = Algorithm;
    std::string_view name;
};

inline constexpr std::tuple registry{
    named<md5>{"md5"},
    named<sha1>{"sha1"},
    named<sha256>{"sha256"},
    named<sha384>{"sha384"},
    named<sha512>{"sha512"},
    named<crc32>{"crc32"},
    named<crc32c>{"crc32c"},
    named<crc64nvme>{"crc64nvme"},
    named<lemac>{"lemac"},
    named<petitmac>{"petitmac"},
    named<highwayhash<64>>{"highwayhash-64"},
    named<highwayhash<128>>{"highwayhash-128"},
    named<highwayhash<256>>{"highwayhash-256"},
    named<cubehash<256, cubehash_rev2>>{"cubehash-r2-256"},
    named<cubehash<256, cubehash_rev3>>{"cubehash-r3-256"},
    named<multimixer128>{"multimixer-128"},
    named<hmac<md5>>{"hmac-md5"},
    named<hmac<sha1>>{"hmac-sha1"},
    named<hmac<sha256>>{"hmac-sha256"},
    named<hmac<sha384>>{"hmac-sha384"},
    named<hmac<sha512>>{"hmac-sha512"},
};

// Calls `visit(named<Algorithm>)` for each.
template <class Visit>
void for_each_algorithm(const Visit& visit) {
    std::apply([&visit](auto... known) { (visit(known), ...); }, registry);
}

// The key has a size that the algorithm takes.
template <class Algorithm>
Algorithm make_algorithm([[maybe_unused]] std::span<const std::byte> key) {
    if constexpr (requires { typename Algorithm::key; }) {
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
        return Algorithm{Algorithm::key::from_bytes(key).value()};
    } else if constexpr (std::is_default_constructible_v<Algorithm>) {
        return Algorithm{};
    } else {
        return Algorithm{key};
    }
}

} // namespace hashlanes::detail
