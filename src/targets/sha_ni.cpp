#include "targets/target.hpp"

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET("sse4.1,sha")
namespace hashlanes::detail::sha_ni {
namespace {
#include "simd/ssse3.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/md_family.inl"
#include "simd/x86_sha.inl"
#include "kernels/sha_instructions.inl"
} // namespace

// clang-format off
constinit const kernel_table sha1_table = table(backend::sha_ni,
    entry<sha1_streams<1>>(123),
    entry<sha1_streams<2>>(137),
    entry<sha1_streams<3>>(150),
    entry<sha1_streams<4>>(178));
constinit const kernel_table sha256_table = table(backend::sha_ni,
    entry<sha256_streams<1>>(131),
    entry<sha256_streams<2>>(140),
    entry<sha256_streams<3>>(184),
    entry<sha256_streams<4>>(238));
// clang-format on

} // namespace hashlanes::detail::sha_ni
HASHLANES_END_TARGET

#endif
