#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/kernels/md.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/md5.inl>
using md5_kernel = md_kernel<md_words<md5_rounds, std::uint32_t>>;
} // namespace portable
extern const family md5_family;
} // namespace detail

/// MD5 (RFC 1321). Collisions are practical: for existing manifests and protocols only.
class md5 : public detail::algorithm_base<detail::portable::md5_kernel, detail::md5_family, 16> {
public:
    constexpr md5() noexcept : algorithm_base{traits::constant_kernel::initial_setup()} {}
};

} // namespace hashlanes
