#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/error.hpp>
#include <hashlanes/detail/multimixer_sizes.hpp>
#include <hashlanes/detail/simd/portable.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {
namespace portable {
#include <hashlanes/detail/kernels/multimixer.inl>
} // namespace portable
HASHLANES_API extern const family multimixer_family;

// A key that is only viewed must not be a temporary that owns its bytes.
template <class Key>
concept lasting_bytes =
    byte_range<std::remove_cvref_t<Key>> &&
    (std::is_lvalue_reference_v<Key> || std::ranges::enable_borrowed_range<std::remove_cv_t<Key>>);
} // namespace detail

/// Multimixer-128, a universal hash: one stage of a MAC, not a MAC. Its digests reveal the key, so
/// keep them secret. A message is one or more 32-byte blocks, and no longer than the key.
class HASHLANES_TYPE multimixer128
    : public detail::algorithm_base<detail::portable::multimixer_kernel<detail::portable::v128>,
                                    detail::multimixer_family, 64> {
public:
    /// Views `key`, which must outlive this value and its hashers. In a constant expression, its
    /// elements must be `std::byte`.
    template <detail::lasting_bytes Key>
    constexpr explicit multimixer128(Key&& key) noexcept : algorithm_base{setup{}} {
        if constexpr (std::is_same_v<detail::element_of<std::remove_cvref_t<Key>>, std::byte>) {
            key_ = detail::span_of(key);
        } else {
            key_ = detail::bytes_of(key);
        }
    }

private:
    friend constexpr detail::recipe recipe_of(const multimixer128& self) noexcept {
        detail::recipe recipe = self.own_recipe();
        recipe.context = self.key_.data();
        return recipe;
    }
    friend constexpr void check_growth(const multimixer128& self, std::uint64_t size) {
        detail::check_multimixer_growth(size, self.key_.size());
    }
    friend constexpr void check_end(const multimixer128& self, std::uint64_t size) {
        detail::check_multimixer_end(size, self.key_.size());
    }

    std::span<const std::byte> key_;
};

/// F-128, Multimixer's public function, from 32 bytes to 64. Throws on any other input size.
template <detail::byte_range Bytes>
[[nodiscard]] constexpr std::array<std::byte, 64> f128(const Bytes& block) {
    const auto input = detail::span_of(block);
    if (input.size() != 32) {
        detail::fail("hashlanes: f128 takes exactly 32 bytes");
    }
    // It is the hash of one block under a zero key, and too short to repay a call into a kernel.
    detail::bytes<32> data;
    detail::copy_bytes(input, data.data());
    std::array<std::byte, 64> result;
    const std::byte* const zeros = detail::zero_bytes.data();
    const detail::job whole{zeros, zeros, data.data(), data.size(), 0, nullptr, result.data()};
    multimixer128::traits::constant_kernel::finish(&whole);
    return result;
}

} // namespace hashlanes
HASHLANES_END_HIDDEN
