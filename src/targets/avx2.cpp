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
    entry<md5_lanes<v256>>(410),
    entry<md5_lanes<v256, 2>>(475),
    entry<md5_lanes<v256, 3>>(620));
constinit const kernel_table sha1_table = table(backend::avx2,
    entry<sha1_lanes<std::uint32_t>>(325),
    entry<sha1_lanes<v256>>(475));
constinit const kernel_table sha256_table = table(backend::avx2,
    entry<sha256_lanes<std::uint32_t>>(630),
    entry<sha256_lanes<v256>>(1000));
constinit const kernel_table cubehash_table = table(backend::avx2,
    entry<cubehash_stream<v256>>(386),
    entry<cubehash_slices<v256>>(470),
    entry<cubehash_lanes<v256>>(1610));
constinit const kernel_table highwayhash_table = table(backend::avx2,
    entry<highway_kernel<v256, 1>>(14.5),
    entry<highway_kernel<v256, 2>>(18.5),
    entry<highway_kernel<v256, 3>>(24.5));
constinit const kernel_table multimixer_table = table(backend::avx2,
    entry<multimixer_kernel<v256>>(7.6));
// clang-format on

} // namespace hashlanes::detail::avx2
HASHLANES_END_TARGET

#endif
