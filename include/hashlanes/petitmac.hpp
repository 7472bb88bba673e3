#pragma once

#include <hashlanes/detail/kernels/aes_mac.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/petitmac.inl>
using petitmac_kernel = aes_mac_kernel<petitmac_rounds<v128>>;
} // namespace portable
HASHLANES_API extern const family petitmac_family;
} // namespace detail

/// PetitMac, the sibling of `lemac` with a smaller state. It is used in the same way.
class HASHLANES_TYPE petitmac
    : public detail::aes_mac<petitmac, detail::portable::petitmac_kernel, detail::petitmac_family> {
public:
    using aes_mac::aes_mac;
};

} // namespace hashlanes
HASHLANES_END_HIDDEN
