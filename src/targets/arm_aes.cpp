#include "targets/target.hpp"

#if HASHLANES_ARM

HASHLANES_BEGIN_TARGET("+crypto")
namespace hashlanes::detail::arm_aes {
namespace {
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "simd/arm_aes.inl"
#include "kernels/aes_macs.inl"
} // namespace

// clang-format off
constinit const kernel_table lemac_table = table(backend::arm_aes,
    entry<lemac_stream<v128>>(6));
constinit const kernel_table petitmac_table = table(backend::arm_aes,
    entry<petitmac_stream<v128>>(17),
    entry<petitmac_lanes<v128, 2>>(20));
// clang-format on

} // namespace hashlanes::detail::arm_aes
HASHLANES_END_TARGET

#endif
