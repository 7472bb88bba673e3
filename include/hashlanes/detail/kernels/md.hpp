#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/simd/portable.hpp>

#include <cstddef>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

namespace portable {
#include <hashlanes/detail/kernels/md.inl>
} // namespace portable

// MD5 or a SHA: `Rounds` from the words `Initial`. `hmac` runs it on the `HmacKernels`.
template <class Rounds, const auto& Initial, std::size_t DigestSize, const family& Kernels,
          const family& HmacKernels>
class md_hash : public algorithm_base<portable::md_lanes<Rounds, typename Rounds::word>, Kernels,
                                      DigestSize> {
public:
    static constexpr const family& hmac_kernels = HmacKernels;

    constexpr md_hash() noexcept : md_hash::algorithm_base{initial_setup} {}

private:
    static constexpr auto initial_setup =
        md_hash::traits::constant_kernel::initial_setup(Initial, DigestSize);
};

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
