#pragma once

#include <hashlanes/detail/kernels/md.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/sha256.inl>
} // namespace portable
HASHLANES_API extern const family sha256_family;
HASHLANES_API extern const family hmac_sha256_family;
} // namespace detail

/// SHA-256 (FIPS 180-4).
class HASHLANES_TYPE sha256
    : public detail::md_hash<detail::portable::sha256_rounds,
                             detail::portable::sha256_rounds::initial, 32, detail::sha256_family,
                             detail::hmac_sha256_family> {};

} // namespace hashlanes
HASHLANES_END_HIDDEN
