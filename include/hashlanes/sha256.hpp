#pragma once

#include <hashlanes/detail/kernels/md.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/sha256.inl>
} // namespace portable
extern const family sha256_family;
extern const family hmac_sha256_family;
} // namespace detail

/// SHA-256 (FIPS 180-4).
class sha256 : public detail::md_hash<detail::portable::sha256_rounds,
                                      detail::portable::sha256_rounds::initial, 32,
                                      detail::sha256_family, detail::hmac_sha256_family> {};

} // namespace hashlanes
