#include "targets/target.hpp"

#if HASHLANES_VECTOR128

namespace hashlanes::detail::vector128 {
namespace {
#include "simd/vector128.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/md_family.inl"
#include "kernels/cubehash_layouts.inl"
#include <hashlanes/detail/kernels/highwayhash.inl>
#include <hashlanes/detail/kernels/multimixer.inl>
} // namespace

// clang-format off
constinit const kernel_table md5_table = table(backend::vector128,
    entry<md5_lanes<v128>>(400),
    entry<md5_lanes<v128, 3>>(560));
constinit const kernel_table sha1_table = table(backend::vector128,
    entry<sha1_lanes<v128>>(440));
constinit const kernel_table sha256_table = table(backend::vector128,
    entry<sha256_lanes<v128>>(950));
constinit const kernel_table cubehash_table = table(backend::vector128,
    entry<cubehash_slices<v128>>(400),
    entry<cubehash_lanes<v128>>(1550));
constinit const kernel_table multimixer_table = table(backend::vector128,
    entry<multimixer_kernel<v128>>(11));
constinit const kernel_table highwayhash_table = table(backend::vector128,
    entry<highway_kernel<v128, 1>>(15));
// clang-format on

} // namespace hashlanes::detail::vector128

#endif
