#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/fixed_bytes.hpp>
#include <hashlanes/detail/simd/portable.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

#include <cstddef>
#include <string_view>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/highwayhash.inl>
using highwayhash_kernel = highway_kernel<v128, 1>;
} // namespace portable
HASHLANES_API extern const family highwayhash_family;
} // namespace detail

/// HighwayHash with a 32-byte key. Key and digest are little-endian, as in minio/highwayhash.
template <std::size_t Bits>
    requires(Bits == 64 || Bits == 128 || Bits == 256)
class HASHLANES_TYPE highwayhash
    : public detail::algorithm_base<detail::portable::highwayhash_kernel,
                                    detail::highwayhash_family, Bits / 8> {
public:
    using key = detail::fixed_bytes<highwayhash<64>, detail::role::key, 32>;

    HASHLANES_HIDDEN constexpr explicit highwayhash(const key& secret) noexcept
        : highwayhash::algorithm_base{[&secret](std::byte* to) {
              highwayhash::expand_key(secret.bytes().data(), to);
              to[detail::portable::highwayhash_kernel::shape.state_size] = std::byte{Bits / 8};
          }} {}
};

/// A keyed hash for `std::unordered_map`. With `std::equal_to<>` as the map's comparison, look-ups
/// take a `std::string_view` or a C string without making a `std::string`.
class HASHLANES_TYPE highway_string_hash {
public:
    using is_transparent = void;

    HASHLANES_HIDDEN constexpr explicit highway_string_hash(
        const highwayhash<64>::key& secret) noexcept
        : function_{secret} {}

    // Not noexcept, so that libstdc++ stores each hash rather than computing it again.
    HASHLANES_HIDDEN constexpr std::size_t operator()(std::string_view text) const {
        return hash(function_, text).to_uint64() & SIZE_MAX;
    }

private:
    highwayhash<64> function_;
};

} // namespace hashlanes
HASHLANES_END_HIDDEN
