#include "targets/target.hpp"

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET("ssse3")
namespace hashlanes::detail::ssse3 {
namespace {
#include "simd/ssse3.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/highwayhash.inl>
} // namespace

// clang-format off
constinit const kernel_table highwayhash_table = table(backend::ssse3,
    entry<highway_kernel<v128, 1>>(18.4));
// clang-format on

} // namespace hashlanes::detail::ssse3
HASHLANES_END_TARGET

#endif
