#include "targets/target.hpp"

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET("sse4.1,aes")
namespace hashlanes::detail::aesni {
namespace {
#include "simd/ssse3.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "simd/x86_aes.inl"
#include "kernels/aes_macs.inl"
} // namespace

// clang-format off
constinit const kernel_table lemac_table = table(backend::aesni,
    entry<lemac_stream<v128>>(5.2));
constinit const kernel_table petitmac_table = table(backend::aesni,
    entry<petitmac_stream<v128>>(33),
    entry<petitmac_lanes<v128, 2>>(34));
// clang-format on

} // namespace hashlanes::detail::aesni
HASHLANES_END_TARGET

#endif
