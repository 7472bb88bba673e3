#pragma once

#include <hashlanes/detail/kernels/md.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/sha1.inl>
} // namespace portable
HASHLANES_API extern const family sha1_family;
HASHLANES_API extern const family hmac_sha1_family;
} // namespace detail

/// SHA-1 (FIPS 180-4). Collisions are practical: for existing manifests and protocols only.
class HASHLANES_TYPE sha1
    : public detail::md_hash<detail::portable::sha1_rounds, detail::portable::sha1_rounds::initial,
                             20, detail::sha1_family, detail::hmac_sha1_family> {};

} // namespace hashlanes
HASHLANES_END_HIDDEN
