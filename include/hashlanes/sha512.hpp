#pragma once

#include <hashlanes/detail/kernels/md.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/sha512.inl>
} // namespace portable
HASHLANES_API extern const family sha512_family;
HASHLANES_API extern const family hmac_sha512_family;
} // namespace detail

/// SHA-512 (FIPS 180-4).
class HASHLANES_TYPE sha512
    : public detail::md_hash<detail::portable::sha512_rounds,
                             detail::portable::sha512_rounds::initial, 64, detail::sha512_family,
                             detail::hmac_sha512_family> {};

/// SHA-384 (FIPS 180-4): SHA-512 from another initial state, cut to 48 bytes.
class HASHLANES_TYPE sha384
    : public detail::md_hash<detail::portable::sha512_rounds,
                             detail::portable::sha512_rounds::initial_of_sha384, 48,
                             detail::sha512_family, detail::hmac_sha512_family> {};

} // namespace hashlanes
HASHLANES_END_HIDDEN
