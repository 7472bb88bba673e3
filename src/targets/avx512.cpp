#include "targets/target.hpp"

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET("avx512f,avx512vl,avx512bw,avx512dq,bmi,bmi2")
namespace hashlanes::detail::avx512 {
namespace {
#include "simd/avx512.inl"
#include "kernels/md_family.inl"
#include "kernels/cubehash_layouts.inl"
#include <hashlanes/detail/kernels/highwayhash.inl>
#include <hashlanes/detail/kernels/multimixer.inl>
} // namespace

// clang-format off
constinit const kernel_table md5_table = table(backend::avx512,
    entry<md5_lanes<v256>>(340),
    entry<md5_lanes<v512>>(370),
    entry<md5_lanes<v512, 2>>(430),
    entry<md5_lanes<v512, 3>>(560));
constinit const kernel_table sha1_table = table(backend::avx512,
    entry<sha1_lanes<v256>>(260),
    entry<sha1_lanes<v512>>(320),
    entry<sha1_lanes<v512, 2>>(560));
constinit const kernel_table sha256_table = table(backend::avx512,
    entry<sha256_lanes<v256>>(520),
    entry<sha256_lanes<v512>>(640),
    entry<sha256_lanes<v512, 2>>(1150));
constinit const kernel_table cubehash_table = table(backend::avx512,
    entry<cubehash_stream<v256>>(330),
    entry<cubehash_slices<v512>>(400),
    entry<cubehash_lanes<v512>>(950));
constinit const kernel_table highwayhash_table = table(backend::avx512,
    entry<highway_kernel<v256, 1>>(14),
    entry<highway_kernel<v512, 2>>(15),
    entry<highway_kernel<v512, 4>>(18),
    entry<highway_kernel<v512, 8>>(28));
constinit const kernel_table multimixer_table = table(backend::avx512,
    entry<multimixer_kernel<v512>>(3.5));
// clang-format on

} // namespace hashlanes::detail::avx512
HASHLANES_END_TARGET

#endif
