#include "targets/target.hpp"

#if HASHLANES_ARM

HASHLANES_BEGIN_TARGET("+crypto")
namespace hashlanes::detail::arm_sha {
namespace {
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "kernels/md_family.inl"
#include "simd/arm_sha.inl"
#include "kernels/sha_instructions.inl"
} // namespace

// clang-format off
constinit const kernel_table sha1_table = table(backend::arm_sha,
    entry<sha1_streams<1>>(100),
    entry<sha1_streams<2>>(145));
constinit const kernel_table sha256_table = table(backend::arm_sha,
    entry<sha256_streams<1>>(100),
    entry<sha256_streams<2>>(130));
// clang-format on

} // namespace hashlanes::detail::arm_sha
HASHLANES_END_TARGET

#endif
