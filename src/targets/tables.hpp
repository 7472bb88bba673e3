#pragma once

// What each target file exports. A file for another architecture compiles to nothing.

#include <hashlanes/detail/dispatch.hpp>

namespace hashlanes::detail {

// clang-format off
namespace portable  { extern const kernel_table md5_table, sha1_table, sha256_table, cubehash_table, highwayhash_table, multimixer_table, lemac_table, petitmac_table; }
namespace sse2      { extern const kernel_table md5_table, sha1_table, sha256_table, cubehash_table, multimixer_table; }
namespace ssse3     { extern const kernel_table highwayhash_table; }
namespace avx2      { extern const kernel_table md5_table, sha1_table, sha256_table, cubehash_table, highwayhash_table, multimixer_table; }
namespace avx512    { extern const kernel_table md5_table, sha1_table, sha256_table, cubehash_table, highwayhash_table, multimixer_table; }
namespace neon      { extern const kernel_table md5_table, sha1_table, sha256_table, cubehash_table, highwayhash_table, multimixer_table; }
namespace vector128 { extern const kernel_table md5_table, sha1_table, sha256_table, cubehash_table, highwayhash_table, multimixer_table; }
namespace sha_ni    { extern const kernel_table sha1_table, sha256_table; }
namespace arm_sha   { extern const kernel_table sha1_table, sha256_table; }
namespace aesni     { extern const kernel_table lemac_table, petitmac_table; }
namespace vaes256   { extern const kernel_table lemac_table, petitmac_table; }
namespace vaes512   { extern const kernel_table lemac_table, petitmac_table; }
namespace arm_aes   { extern const kernel_table lemac_table, petitmac_table; }
// clang-format on

} // namespace hashlanes::detail
