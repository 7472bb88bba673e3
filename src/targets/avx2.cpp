#include "targets/target.hpp"

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET("avx2,bmi,bmi2")
namespace hashlanes::detail::avx2 {
namespace {
#include "simd/avx2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/md_family.inl"
#include "kernels/cubehash_layouts.inl"
#include <hashlanes/detail/kernels/highwayhash.inl>
#include <hashlanes/detail/kernels/multimixer.inl>
} // namespace

// clang-format off
constinit const kernel_table md5_table = table(backend::avx2,
    entry<md5_lanes<v256>>(390),
    entry<md5_lanes<v256, 2>>(420),
    entry<md5_lanes<v256, 3>>(520));
constinit const kernel_table sha1_table = table(backend::avx2,
    entry<sha1_lanes<std::uint32_t>>(260),
    entry<sha1_lanes<v256>>(400));
constinit const kernel_table sha256_table = table(backend::avx2,
    entry<sha256_lanes<std::uint32_t>>(520),
    entry<sha256_lanes<v256>>(860));
constinit const kernel_table cubehash_table = table(backend::avx2,
    entry<cubehash_stream<v256>>(260),
    entry<cubehash_slices<v256>>(400),
    entry<cubehash_lanes<v256>>(1500));
constinit const kernel_table highwayhash_table = table(backend::avx2,
    entry<highway_kernel<v256, 1>>(11),
    entry<highway_kernel<v256, 2>>(15),
    entry<highway_kernel<v256, 3>>(21));
constinit const kernel_table multimixer_table = table(backend::avx2,
    entry<multimixer_kernel<v256>>(6));
// clang-format on

} // namespace hashlanes::detail::avx2
HASHLANES_END_TARGET

#endif
