#include "algorithms/target.hpp"

#include <hashlanes/petitmac.hpp>

namespace hashlanes::detail {

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET(aesni)
#include "algorithms/kernel_list.inl"
#include "simd/ssse3.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "simd/x86_aes.inl"
#include <hashlanes/detail/kernels/aes_mac.inl>
#include <hashlanes/detail/kernels/petitmac.inl>
using kernels = kernel_list<backend::aesni, aes_mac_stream<petitmac_rounds, v128>,
                            aes_mac_lanes<petitmac_rounds, v128, 2>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(vaes256)
#include "algorithms/kernel_list.inl"
#include "simd/avx2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "simd/x86_aes.inl"
#include <hashlanes/detail/kernels/aes_mac.inl>
#include <hashlanes/detail/kernels/petitmac.inl>
using kernels =
    kernel_list<backend::vaes256, aes_mac_stream<petitmac_rounds, v256>,
                aes_mac_lanes<petitmac_rounds, v256>, aes_mac_lanes<petitmac_rounds, v256, 2>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(vaes512)
#include "algorithms/kernel_list.inl"
#include "simd/avx512.inl"
#include "simd/x86_aes.inl"
#include <hashlanes/detail/kernels/aes_mac.inl>
#include <hashlanes/detail/kernels/petitmac.inl>
using kernels =
    kernel_list<backend::vaes512, aes_mac_stream<petitmac_rounds, v512>,
                aes_mac_lanes<petitmac_rounds, v512>, aes_mac_lanes<petitmac_rounds, v512, 2>>;
HASHLANES_END_TARGET

#elif HASHLANES_ARM

HASHLANES_BEGIN_TARGET(arm_aes)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "simd/arm_aes.inl"
#include <hashlanes/detail/kernels/aes_mac.inl>
#include <hashlanes/detail/kernels/petitmac.inl>
using kernels = kernel_list<backend::arm_aes, aes_mac_stream<petitmac_rounds, v128>,
                            aes_mac_lanes<petitmac_rounds, v128, 2>>;
HASHLANES_END_TARGET

#endif

// clang-format off
using petitmac_kernels = kernel_set<portable::petitmac_kernel
    HASHLANES_ON_X86(, aesni::kernels, vaes256::kernels, vaes512::kernels)
    HASHLANES_ON_ARM(, arm_aes::kernels)>;
// clang-format on

constinit const family petitmac_family = petitmac_kernels::as_family("petitmac");

} // namespace hashlanes::detail
