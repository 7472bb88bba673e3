#include "algorithms/target.hpp"

#include <hashlanes/detail/kernels/hmac.hpp>
#include <hashlanes/md5.hpp>

namespace hashlanes::detail {

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET(sse2)
#include "algorithms/kernel_list.inl"
#include "simd/sse2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/md5.inl>
using kernels =
    kernel_list<backend::sse2, md_lanes<md5_rounds, v128>, md_lanes<md5_rounds, v128, 3>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx2)
#include "algorithms/kernel_list.inl"
#include "simd/avx2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/md5.inl>
using kernels = kernel_list<backend::avx2, md_lanes<md5_rounds, v256>,
                            md_lanes<md5_rounds, v256, 2>, md_lanes<md5_rounds, v256, 3>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx512)
#include "algorithms/kernel_list.inl"
#include "simd/avx512.inl"
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/md5.inl>
#include "kernels/md_short_rows.inl"
using kernels = kernel_list<backend::avx512, md_lanes<md5_rounds, v256>,
                            md_widest_lanes<md5_rounds>, md_widest_lanes<md5_rounds, 2>,
                            md_widest_lanes<md5_rounds, 3>, md_widest_lanes<md5_rounds, 4>>;
HASHLANES_END_TARGET

#elif HASHLANES_ARM

HASHLANES_BEGIN_TARGET(neon)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/md5.inl>
using kernels = kernel_list<backend::neon, md_lanes<md5_rounds, v128>,
                            md_lanes<md5_rounds, v128, 2>, md_lanes<md5_rounds, v128, 4>>;
HASHLANES_END_TARGET

#elif HASHLANES_VECTOR128

HASHLANES_BEGIN_TARGET(vector128)
#include "algorithms/kernel_list.inl"
#include "simd/vector128.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/md5.inl>
using kernels =
    kernel_list<backend::vector128, md_lanes<md5_rounds, v128>, md_lanes<md5_rounds, v128, 3>>;
HASHLANES_END_TARGET

#endif

// clang-format off
using md5_kernels = kernel_set<md5::traits::constant_kernel
    HASHLANES_ON_X86(, sse2::kernels, avx2::kernels, avx512::kernels)
    HASHLANES_ON_ARM(, neon::kernels)
    HASHLANES_ON_VECTOR128(, vector128::kernels)>;
// clang-format on

constinit const family md5_family = md5_kernels::as_family("md5");
constinit const family hmac_md5_family = md5_kernels::as_family<hmac_kernel>("md5");

} // namespace hashlanes::detail
