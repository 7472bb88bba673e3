// The kernels that constant evaluation uses, compiled for any CPU.

#include "targets/target.hpp"

#include <hashlanes/hashlanes.hpp>

namespace hashlanes::detail::portable {

// clang-format off
constinit const kernel_table md5_table = table(backend::portable,
    entry<md5_kernel>(293));
constinit const kernel_table sha1_table = table(backend::portable,
    entry<sha1_kernel>(340));
constinit const kernel_table sha256_table = table(backend::portable,
    entry<sha256_kernel>(750));
constinit const kernel_table cubehash_table = table(backend::portable,
    entry<any_cubehash_kernel>(1130));
constinit const kernel_table highwayhash_table = table(backend::portable,
    entry<highwayhash_kernel>(135));
constinit const kernel_table multimixer_table = table(backend::portable,
    entry<multimixer_kernel<v128>>(30));
constinit const kernel_table lemac_table = table(backend::portable,
    entry<lemac_kernel>(840));
constinit const kernel_table petitmac_table = table(backend::portable,
    entry<petitmac_kernel>(930));
// clang-format on

} // namespace hashlanes::detail::portable
