#include "algorithms/target.hpp"

#include <hashlanes/detail/kernels/hmac.hpp>
#include <hashlanes/sha256.hpp>

namespace hashlanes::detail {

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET(sse2)
#include "algorithms/kernel_list.inl"
#include "simd/sse2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha256.inl>
using kernels = kernel_list<backend::sse2, md_lanes<sha256_rounds, v128>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(sha_ni)
#include "algorithms/kernel_list.inl"
#include "simd/ssse3.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha256.inl>
#include "simd/x86_sha256.inl"
#include "kernels/sha_instructions.inl"
using kernels =
    kernel_list<backend::sha_ni, sha_streams<sha256_unit, 1>, sha_streams<sha256_unit, 2>,
                sha_streams<sha256_unit, 3>, sha_streams<sha256_unit, 4>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx2)
#include "algorithms/kernel_list.inl"
#include "simd/avx2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha256.inl>
using kernels = kernel_list<backend::avx2, md_lanes<sha256_rounds, std::uint32_t>,
                            md_lanes<sha256_rounds, v256>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx512)
#include "algorithms/kernel_list.inl"
#include "simd/avx512.inl"
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha256.inl>
#include "kernels/md_short_rows.inl"
using kernels = kernel_list<backend::avx512, md_lanes<sha256_rounds, v256>,
                            md_widest_lanes<sha256_rounds>, md_widest_lanes<sha256_rounds, 2>>;
HASHLANES_END_TARGET

#elif HASHLANES_ARM

HASHLANES_BEGIN_TARGET(neon)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha256.inl>
using kernels = kernel_list<backend::neon, md_lanes<sha256_rounds, v128>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(arm_sha)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha256.inl>
#include "simd/arm_sha256.inl"
#include "kernels/sha_instructions.inl"
using kernels =
    kernel_list<backend::arm_sha, sha_streams<sha256_unit, 1>, sha_streams<sha256_unit, 2>>;
HASHLANES_END_TARGET

#elif HASHLANES_VECTOR128

HASHLANES_BEGIN_TARGET(vector128)
#include "algorithms/kernel_list.inl"
#include "simd/vector128.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha256.inl>
using kernels = kernel_list<backend::vector128, md_lanes<sha256_rounds, v128>>;
HASHLANES_END_TARGET

#endif

// clang-format off
using sha256_kernels = kernel_set<sha256::traits::constant_kernel
    HASHLANES_ON_X86(, sse2::kernels, sha_ni::kernels, avx2::kernels, avx512::kernels)
    HASHLANES_ON_ARM(, neon::kernels, arm_sha::kernels)
    HASHLANES_ON_VECTOR128(, vector128::kernels)>;
// clang-format on

constinit const family sha256_family = sha256_kernels::as_family("sha256");
constinit const family hmac_sha256_family = sha256_kernels::as_family<hmac_kernel>("sha256");

} // namespace hashlanes::detail
