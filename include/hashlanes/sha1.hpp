#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/kernels/md.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/sha1.inl>
using sha1_kernel = md_kernel<md_words<sha1_rounds, std::uint32_t>>;
} // namespace portable
extern const family sha1_family;
} // namespace detail

/// SHA-1 (FIPS 180-4). Collisions are practical: for existing manifests and protocols only.
class sha1 : public detail::algorithm_base<detail::portable::sha1_kernel, detail::sha1_family, 20> {
public:
    constexpr sha1() noexcept : algorithm_base{traits::constant_kernel::initial_setup()} {}
};

} // namespace hashlanes
