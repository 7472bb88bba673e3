#pragma once

#include <hashlanes/detail/kernels/md.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/md5.inl>
} // namespace portable
HASHLANES_API extern const family md5_family;
HASHLANES_API extern const family hmac_md5_family;
} // namespace detail

/// MD5 (RFC 1321). Collisions are practical: for existing manifests and protocols only.
class HASHLANES_TYPE md5
    : public detail::md_hash<detail::portable::md5_rounds, detail::portable::md5_rounds::initial,
                             16, detail::md5_family, detail::hmac_md5_family> {};

} // namespace hashlanes
HASHLANES_END_HIDDEN
