#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/simd/portable.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

#include <cstddef>
#include <cstdint>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

/// The i+r/b+f of CubeHash's notation.
struct HASHLANES_TYPE cubehash_variant {
    std::uint32_t initial_rounds;
    std::uint32_t rounds;
    std::uint32_t block_size;
    std::uint32_t final_rounds;
};

/// "CubeHash16/32" of the SHA-3 competition's second round.
inline constexpr cubehash_variant cubehash_rev2{160, 16, 32, 160};
/// The designer's last proposal.
inline constexpr cubehash_variant cubehash_rev3{16, 16, 32, 32};

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/cubehash.inl>
using any_cubehash_kernel = cubehash_kernel<cubehash_words<std::uint32_t>>;
} // namespace portable
HASHLANES_API extern const family cubehash_family;
HASHLANES_API extern const family untuned_cubehash_family;

constexpr const family& cubehash_family_for(cubehash_variant variant) noexcept {
    const bool tuned =
        variant.block_size == 32 && variant.rounds % 2 == 0 && variant.final_rounds % 2 == 0;
    return tuned ? cubehash_family : untuned_cubehash_family;
}

constexpr auto cubehash_setup(cubehash_variant variant, std::size_t digest_size) noexcept {
    return portable::any_cubehash_kernel::initial_setup(
        variant.initial_rounds, {variant.rounds, variant.block_size, variant.final_rounds,
                                 static_cast<std::uint32_t>(digest_size)});
}
} // namespace detail

/// CubeHash with a digest of 8, 16, ... or 512 bits.
template <std::size_t Bits, cubehash_variant Variant = cubehash_rev3>
class HASHLANES_TYPE cubehash
    : public detail::algorithm_base<detail::portable::any_cubehash_kernel,
                                    detail::cubehash_family_for(Variant), Bits / 8,
                                    detail::no_nonce, Variant.block_size> {
    static_assert(Bits >= 8 && Bits <= 512 && Bits % 8 == 0, "digests have 8, 16, ... or 512 bits");
    static_assert(Variant.block_size >= 1 && Variant.block_size <= 128,
                  "blocks have 1 to 128 bytes");
    static_assert(Variant.initial_rounds >= 1 && Variant.rounds >= 1 && Variant.final_rounds >= 1,
                  "each phase has at least one round");

    // Compilers limit the work of a constant expression, MSVC most of all.
    static constexpr bool precomputes =
        Variant.initial_rounds <= (HASHLANES_GNU_COMPILER ? 160 : 16);

    static constexpr auto initial_setup() noexcept {
        if constexpr (precomputes) {
            constexpr auto known = detail::cubehash_setup(Variant, Bits / 8);
            return known;
        } else {
            return detail::cubehash_setup(Variant, Bits / 8);
        }
    }

public:
    HASHLANES_HIDDEN constexpr cubehash() noexcept : cubehash::algorithm_base{initial_setup()} {}
};

} // namespace hashlanes
HASHLANES_END_HIDDEN
