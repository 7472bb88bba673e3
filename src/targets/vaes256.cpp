#include "targets/target.hpp"

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET("avx2,bmi,bmi2,aes,vaes")
namespace hashlanes::detail::vaes256 {
namespace {
#include "simd/avx2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "simd/x86_aes.inl"
#include "kernels/aes_macs.inl"
} // namespace

// clang-format off
constinit const kernel_table lemac_table = table(backend::vaes256,
    entry<lemac_stream<v256>>(4.8),
    entry<lemac_lanes<v256>>(6.2));
constinit const kernel_table petitmac_table = table(backend::vaes256,
    entry<petitmac_stream<v256>>(32),
    entry<petitmac_lanes<v256>>(32.5),
    entry<petitmac_lanes<v256, 2>>(34));
// clang-format on

} // namespace hashlanes::detail::vaes256
HASHLANES_END_TARGET

#endif
