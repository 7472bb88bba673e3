// The kernels that constant evaluation uses, compiled for any CPU.

#include "targets/target.hpp"

#include <hashlanes/hashlanes.hpp>

namespace hashlanes::detail::portable {

// clang-format off
constinit const kernel_table md5_table = table(backend::portable,
    entry<md5_kernel>(290));
constinit const kernel_table sha1_table = table(backend::portable,
    entry<sha1_kernel>(300));
constinit const kernel_table sha256_table = table(backend::portable,
    entry<sha256_kernel>(600));
constinit const kernel_table cubehash_table = table(backend::portable,
    entry<any_cubehash_kernel>(1300));
constinit const kernel_table highwayhash_table = table(backend::portable,
    entry<highwayhash_kernel>(100));
constinit const kernel_table multimixer_table = table(backend::portable,
    entry<multimixer_kernel<v128>>(30));
constinit const kernel_table lemac_table = table(backend::portable,
    entry<lemac_kernel>(900));
constinit const kernel_table petitmac_table = table(backend::portable,
    entry<petitmac_kernel>(1100));
// clang-format on

} // namespace hashlanes::detail::portable
