#include "algorithms/target.hpp"

#include <hashlanes/crc.hpp>

namespace hashlanes::detail {

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET(pclmul)
#include "algorithms/kernel_list.inl"
#include "simd/ssse3.inl"
#include "simd/x86_clmul.inl"
#include "kernels/crc_folding.inl"
template <class Crc>
using kernels = kernel_list<backend::pclmul, crc_folding<Crc, v128>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(vpclmul256)
#include "algorithms/kernel_list.inl"
#include "simd/avx2.inl"
#include "simd/x86_clmul.inl"
#include "kernels/crc_folding.inl"
#include "kernels/crc32c_instruction.inl"
template <class Crc>
using kernels = kernel_list<backend::vpclmul256, crc_x86_kernel<Crc, v256>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(vpclmul512)
#include "algorithms/kernel_list.inl"
#include "simd/avx512.inl"
#include "simd/x86_clmul.inl"
#include "kernels/crc_folding.inl"
#include "kernels/crc32c_instruction.inl"
template <class Crc>
using kernels = kernel_list<backend::vpclmul512, crc_x86_kernel<Crc, v512>>;
HASHLANES_END_TARGET

#elif HASHLANES_ARM

HASHLANES_BEGIN_TARGET(arm_pmull)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include "simd/arm_pmull.inl"
#include "kernels/crc_folding.inl"
template <class Crc>
using kernels = kernel_list<backend::arm_pmull, crc_folding<Crc, v128>>;
HASHLANES_END_TARGET

#endif

// clang-format off
template <class Crc>
using crc_kernels = kernel_set<typename Crc::traits::constant_kernel
    HASHLANES_ON_X86(, pclmul::kernels<Crc>, vpclmul256::kernels<Crc>, vpclmul512::kernels<Crc>)
    HASHLANES_ON_ARM(, arm_pmull::kernels<Crc>)>;
// clang-format on

constinit const family crc32_family = crc_kernels<crc32>::as_family("crc");
constinit const family crc32c_family = crc_kernels<crc32c>::as_family("crc");
constinit const family crc64nvme_family = crc_kernels<crc64nvme>::as_family("crc");

} // namespace hashlanes::detail
