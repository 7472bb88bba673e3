#include "algorithms/target.hpp"

#include <hashlanes/cubehash.hpp>

namespace hashlanes::detail {

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET(sse2)
#include "algorithms/kernel_list.inl"
#include "simd/sse2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/cubehash_layouts.inl"
using kernels = kernel_list<backend::sse2, cubehash_slices<v128>, cubehash_lanes<v128>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx2)
#include "algorithms/kernel_list.inl"
#include "simd/avx2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/cubehash_layouts.inl"
using kernels =
    kernel_list<backend::avx2, cubehash_stream<v256>, cubehash_slices<v256>, cubehash_lanes<v256>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx512)
#include "algorithms/kernel_list.inl"
#include "simd/avx512.inl"
#include "kernels/cubehash_layouts.inl"
using kernels = kernel_list<backend::avx512, cubehash_stream<v256>, cubehash_slices<v512>,
                            cubehash_lanes<v512>>;
HASHLANES_END_TARGET

#elif HASHLANES_ARM

HASHLANES_BEGIN_TARGET(neon)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/cubehash_layouts.inl"
using kernels = kernel_list<backend::neon, cubehash_slices<v128>, cubehash_lanes<v128>>;
HASHLANES_END_TARGET

#elif HASHLANES_VECTOR128

HASHLANES_BEGIN_TARGET(vector128)
#include "algorithms/kernel_list.inl"
#include "simd/vector128.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/cubehash_layouts.inl"
using kernels = kernel_list<backend::vector128, cubehash_slices<v128>, cubehash_lanes<v128>>;
HASHLANES_END_TARGET

#endif

// clang-format off
using cubehash_kernels = kernel_set<portable::any_cubehash_kernel
    HASHLANES_ON_X86(, sse2::kernels, avx2::kernels, avx512::kernels)
    HASHLANES_ON_ARM(, neon::kernels)
    HASHLANES_ON_VECTOR128(, vector128::kernels)>;
// clang-format on

constinit const family cubehash_family = cubehash_kernels::as_family("cubehash");
constinit const family untuned_cubehash_family =
    kernel_set<portable::any_cubehash_kernel>::as_family("cubehash");

} // namespace hashlanes::detail
