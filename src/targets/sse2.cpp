#include "targets/target.hpp"

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET("sse2")
namespace hashlanes::detail::sse2 {
namespace {
#include "simd/sse2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/md_family.inl"
#include "kernels/cubehash_layouts.inl"
#include <hashlanes/detail/kernels/multimixer.inl>
} // namespace

// clang-format off
constinit const kernel_table md5_table = table(backend::sse2,
    entry<md5_lanes<v128>>(420),
    entry<md5_lanes<v128, 3>>(650));
constinit const kernel_table sha1_table = table(backend::sse2,
    entry<sha1_lanes<v128>>(500));
constinit const kernel_table sha256_table = table(backend::sse2,
    entry<sha256_lanes<v128>>(1200));
constinit const kernel_table cubehash_table = table(backend::sse2,
    entry<cubehash_slices<v128>>(480),
    entry<cubehash_lanes<v128>>(1650));
constinit const kernel_table multimixer_table = table(backend::sse2,
    entry<multimixer_kernel<v128>>(12.5));
// clang-format on

} // namespace hashlanes::detail::sse2
HASHLANES_END_TARGET

#endif
