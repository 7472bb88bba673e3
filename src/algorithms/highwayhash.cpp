#include "algorithms/target.hpp"

#include <hashlanes/highwayhash.hpp>

namespace hashlanes::detail {

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET(ssse3)
#include "algorithms/kernel_list.inl"
#include "simd/ssse3.inl"
#include <hashlanes/detail/kernels/highwayhash.inl>
using kernels = kernel_list<backend::ssse3, highway_kernel<v128, 1>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx2)
#include "algorithms/kernel_list.inl"
#include "simd/avx2.inl"
#include <hashlanes/detail/kernels/highwayhash.inl>
using kernels = kernel_list<backend::avx2, highway_kernel<v256, 1>, highway_kernel<v256, 2>,
                            highway_kernel<v256, 3>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx512)
#include "algorithms/kernel_list.inl"
#include "simd/avx512.inl"
#include <hashlanes/detail/kernels/highwayhash.inl>
using kernels = kernel_list<backend::avx512, highway_kernel<v256, 1>, highway_kernel<v512, 2>,
                            highway_kernel<v512, 4>, highway_kernel<v512, 8>>;
HASHLANES_END_TARGET

#elif HASHLANES_ARM

HASHLANES_BEGIN_TARGET(neon)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include <hashlanes/detail/kernels/highwayhash.inl>
using kernels = kernel_list<backend::neon, highway_kernel<v128, 1>, highway_kernel<v128, 2>>;
HASHLANES_END_TARGET

#elif HASHLANES_VECTOR128

HASHLANES_BEGIN_TARGET(vector128)
#include "algorithms/kernel_list.inl"
#include "simd/vector128.inl"
#include <hashlanes/detail/kernels/highwayhash.inl>
using kernels = kernel_list<backend::vector128, highway_kernel<v128, 1>>;
HASHLANES_END_TARGET

#endif

// clang-format off
using highwayhash_kernels = kernel_set<portable::highwayhash_kernel
    HASHLANES_ON_X86(, ssse3::kernels, avx2::kernels, avx512::kernels)
    HASHLANES_ON_ARM(, neon::kernels)
    HASHLANES_ON_VECTOR128(, vector128::kernels)>;
// clang-format on

constinit const family highwayhash_family = highwayhash_kernels::as_family("highwayhash");

} // namespace hashlanes::detail
