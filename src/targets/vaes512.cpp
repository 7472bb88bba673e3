#include "targets/target.hpp"

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET("avx512f,avx512vl,avx512bw,avx512dq,bmi,bmi2,aes,vaes")
namespace hashlanes::detail::vaes512 {
namespace {
#include "simd/avx512.inl"
#include "simd/x86_aes.inl"
#include "kernels/aes_macs.inl"
} // namespace

// clang-format off
constinit const kernel_table lemac_table = table(backend::vaes512,
    entry<lemac_stream<v512>>(4.7),
    entry<lemac_lanes<v256>>(6),
    entry<lemac_lanes<v512>>(8));
constinit const kernel_table petitmac_table = table(backend::vaes512,
    entry<petitmac_stream<v512>>(31.5),
    entry<petitmac_lanes<v512>>(33),
    entry<petitmac_lanes<v512, 2>>(36));
// clang-format on

} // namespace hashlanes::detail::vaes512
HASHLANES_END_TARGET

#endif
