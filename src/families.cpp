// Each algorithm's kernel tables, the portable one first.

#include "platform.hpp"
#include "targets/tables.hpp"

#include <hashlanes/hashlanes.hpp>

#include <array>

namespace hashlanes::detail {
namespace {

template <const kernel_table&... Tables>
struct tables_of {
    static constexpr std::array<const kernel_table*, sizeof...(Tables)> list{&Tables...};
    static constinit inline kernel_cache cache{};
};

template <class Algorithm, const kernel_table&... Tables>
constexpr family family_of{Algorithm::traits::constant_kernel::shape, tables_of<Tables...>::list,
                           &tables_of<Tables...>::cache};

} // namespace

// clang-format off
constinit const family lemac_family = family_of<lemac, portable::lemac_table
    HASHLANES_ON_X86(, aesni::lemac_table, vaes256::lemac_table, vaes512::lemac_table)
    HASHLANES_ON_ARM(, arm_aes::lemac_table)>;

constinit const family petitmac_family = family_of<petitmac, portable::petitmac_table
    HASHLANES_ON_X86(, aesni::petitmac_table, vaes256::petitmac_table, vaes512::petitmac_table)
    HASHLANES_ON_ARM(, arm_aes::petitmac_table)>;

constinit const family md5_family = family_of<md5, portable::md5_table
    HASHLANES_ON_X86(, sse2::md5_table, avx2::md5_table, avx512::md5_table)
    HASHLANES_ON_ARM(, neon::md5_table)
    HASHLANES_ON_VECTOR128(, vector128::md5_table)>;

constinit const family sha1_family = family_of<sha1, portable::sha1_table
    HASHLANES_ON_X86(, sse2::sha1_table, sha_ni::sha1_table, avx2::sha1_table, avx512::sha1_table)
    HASHLANES_ON_ARM(, neon::sha1_table, arm_sha::sha1_table)
    HASHLANES_ON_VECTOR128(, vector128::sha1_table)>;

constinit const family sha256_family = family_of<sha256, portable::sha256_table
    HASHLANES_ON_X86(, sse2::sha256_table, sha_ni::sha256_table, avx2::sha256_table,
                     avx512::sha256_table)
    HASHLANES_ON_ARM(, neon::sha256_table, arm_sha::sha256_table)
    HASHLANES_ON_VECTOR128(, vector128::sha256_table)>;

constinit const family highwayhash_family = family_of<highwayhash<64>, portable::highwayhash_table
    HASHLANES_ON_X86(, ssse3::highwayhash_table, avx2::highwayhash_table, avx512::highwayhash_table)
    HASHLANES_ON_ARM(, neon::highwayhash_table)
    HASHLANES_ON_VECTOR128(, vector128::highwayhash_table)>;

constinit const family cubehash_family = family_of<cubehash<256>, portable::cubehash_table
    HASHLANES_ON_X86(, sse2::cubehash_table, avx2::cubehash_table, avx512::cubehash_table)
    HASHLANES_ON_ARM(, neon::cubehash_table)
    HASHLANES_ON_VECTOR128(, vector128::cubehash_table)>;

constinit const family untuned_cubehash_family = family_of<cubehash<256>, portable::cubehash_table>;

constinit const family multimixer_family = family_of<multimixer128, portable::multimixer_table
    HASHLANES_ON_X86(, sse2::multimixer_table, avx2::multimixer_table, avx512::multimixer_table)
    HASHLANES_ON_ARM(, neon::multimixer_table)
    HASHLANES_ON_VECTOR128(, vector128::multimixer_table)>;
// clang-format on

} // namespace hashlanes::detail
