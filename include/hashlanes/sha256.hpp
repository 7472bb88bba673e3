#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/kernels/md.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/sha256.inl>
using sha256_kernel = md_kernel<md_words<sha256_rounds, std::uint32_t>>;
} // namespace portable
extern const family sha256_family;
} // namespace detail

/// SHA-256 (FIPS 180-4).
class sha256
    : public detail::algorithm_base<detail::portable::sha256_kernel, detail::sha256_family, 32> {
public:
    constexpr sha256() noexcept : algorithm_base{traits::constant_kernel::initial_setup()} {}
};

} // namespace hashlanes
