#include "targets/target.hpp"

#if HASHLANES_ARM

namespace hashlanes::detail::neon {
namespace {
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/md_family.inl"
#include "kernels/cubehash_layouts.inl"
#include <hashlanes/detail/kernels/highwayhash.inl>
#include <hashlanes/detail/kernels/multimixer.inl>
} // namespace

// clang-format off
constinit const kernel_table md5_table = table(backend::neon,
    entry<md5_lanes<v128>>(700),
    entry<md5_lanes<v128, 2>>(740),
    entry<md5_lanes<v128, 4>>(900));
constinit const kernel_table sha1_table = table(backend::neon,
    entry<sha1_lanes<v128>>(600),
    entry<sha1_lanes<v128, 2>>(1000));
constinit const kernel_table sha256_table = table(backend::neon,
    entry<sha256_lanes<v128>>(1250));
constinit const kernel_table cubehash_table = table(backend::neon,
    entry<cubehash_slices<v128>>(600),
    entry<cubehash_lanes<v128>>(1900));
constinit const kernel_table multimixer_table = table(backend::neon,
    entry<multimixer_kernel<v128>>(11));
constinit const kernel_table highwayhash_table = table(backend::neon,
    entry<highway_kernel<v128, 1>>(24),
    entry<highway_kernel<v128, 2>>(36));
// clang-format on

} // namespace hashlanes::detail::neon

#endif
