#pragma once

#include <hashlanes/detail/kernels/aes_mac.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/lemac.inl>
using lemac_kernel = aes_mac_kernel<lemac_rounds<v128>>;
} // namespace portable
HASHLANES_API extern const family lemac_family;
} // namespace detail

/// LeMac, a MAC with a 16-byte key, nonce and tag. With a known key it detects accidents only.
/// Construct it from a `lemac::key`; finish each message with a `lemac::nonce`.
class HASHLANES_TYPE lemac
    : public detail::aes_mac<lemac, detail::portable::lemac_kernel, detail::lemac_family> {
public:
    using aes_mac::aes_mac;
};

} // namespace hashlanes
HASHLANES_END_HIDDEN
