#include "algorithms/target.hpp"

#include <hashlanes/detail/kernels/hmac.hpp>
#include <hashlanes/sha512.hpp>

namespace hashlanes::detail {

#if HASHLANES_X86

HASHLANES_BEGIN_TARGET(avx2)
#include "algorithms/kernel_list.inl"
#include "simd/avx2.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "simd/long_words.inl"
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha512.inl>
#include "kernels/sha512_stream.inl"
using kernels =
    kernel_list<backend::avx2, sha512_stream, md_lanes<sha512_rounds, long_words<v256>>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(avx512)
#include "algorithms/kernel_list.inl"
#include "simd/avx512.inl"
#include "simd/long_words.inl"
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha512.inl>
#include "kernels/sha512_stream.inl"
using kernels =
    kernel_list<backend::avx512, sha512_stream, md_lanes<sha512_rounds, long_words<v256>>,
                md_lanes<sha512_rounds, long_words<v512>>,
                md_lanes<sha512_rounds, long_words<v512>, 2>>;
HASHLANES_END_TARGET

#elif HASHLANES_ARM

HASHLANES_BEGIN_TARGET(neon)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include "simd/long_words.inl"
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha512.inl>
using kernels = kernel_list<backend::neon, md_lanes<sha512_rounds, long_words<v128>>,
                            md_lanes<sha512_rounds, long_words<v128>, 2>>;
HASHLANES_END_TARGET

HASHLANES_BEGIN_TARGET(arm_sha512)
#include "algorithms/kernel_list.inl"
#include "simd/neon.inl"
#include <hashlanes/detail/simd/tails.inl>
#include <hashlanes/detail/kernels/md.inl>
#include <hashlanes/detail/kernels/sha512.inl>
#include "simd/arm_sha512.inl"
#include "kernels/sha_instructions.inl"
using kernels =
    kernel_list<backend::arm_sha512, sha_streams<sha512_unit, 1>, sha_streams<sha512_unit, 2>>;
HASHLANES_END_TARGET

#endif

// clang-format off
using sha512_kernels = kernel_set<sha512::traits::constant_kernel
    HASHLANES_ON_X86(, avx2::kernels, avx512::kernels)
    HASHLANES_ON_ARM(, neon::kernels, arm_sha512::kernels)>;
// clang-format on

constinit const family sha512_family = sha512_kernels::as_family("sha512");
constinit const family hmac_sha512_family = sha512_kernels::as_family<hmac_kernel>("sha512");

} // namespace hashlanes::detail
