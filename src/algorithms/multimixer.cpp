#include "algorithms/target.hpp"

#include <hashlanes/multimixer.hpp>

namespace hashlanes::detail {

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET(sse2)
#include "algorithms/kernel_list.inl"
#include "simd/sse2.inl"
#include <hashlanes/detail/kernels/multimixer.inl>
using kernels = kernel_list<backend::sse2, multimixer_kernel<v128>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx2)
#include "algorithms/kernel_list.inl"
#include "simd/avx2.inl"
#include <hashlanes/detail/kernels/multimixer.inl>
using kernels = kernel_list<backend::avx2, multimixer_kernel<v256>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx512)
#include "algorithms/kernel_list.inl"
#include "simd/avx512.inl"
#include <hashlanes/detail/kernels/multimixer.inl>
using kernels = kernel_list<backend::avx512, multimixer_kernel<v512>>;
HASHLANES_END_TARGET

#elif HASHLANES_ARM

HASHLANES_BEGIN_TARGET(neon)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include <hashlanes/detail/kernels/multimixer.inl>
using kernels = kernel_list<backend::neon, multimixer_kernel<v128>>;
HASHLANES_END_TARGET

#elif HASHLANES_VECTOR128

HASHLANES_BEGIN_TARGET(vector128)
#include "algorithms/kernel_list.inl"
#include "simd/vector128.inl"
#include <hashlanes/detail/kernels/multimixer.inl>
using kernels = kernel_list<backend::vector128, multimixer_kernel<v128>>;
HASHLANES_END_TARGET

#endif

// clang-format off
using multimixer_kernels = kernel_set<multimixer128::traits::constant_kernel
    HASHLANES_ON_X86(, sse2::kernels, avx2::kernels, avx512::kernels)
    HASHLANES_ON_ARM(, neon::kernels)
    HASHLANES_ON_VECTOR128(, vector128::kernels)>;
// clang-format on

constinit const family multimixer_family = multimixer_kernels::as_family("multimixer");

} // namespace hashlanes::detail
