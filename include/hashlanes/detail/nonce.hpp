#pragma once

// Turns the nonce argument of a call, or its absence, into the pointer that a kernel reads.

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/fixed_bytes.hpp>

#include <concepts>
#include <cstddef>
#include <span>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

// The nonce type of an algorithm that can only check its nonce at run time.
struct checked_nonce {};

// A missing nonce gets as far as `nonce_data`, which can say what is wrong.
template <class Nonce, class Algorithm>
concept nonce_for =
    std::same_as<Nonce, typename Algorithm::traits::nonce> || std::same_as<Nonce, no_nonce> ||
    (std::same_as<checked_nonce, typename Algorithm::traits::nonce> &&
     (byte_range<Nonce> || has_role<Nonce, role::nonce>));

template <class Algorithm, nonce_for<Algorithm> Nonce>
constexpr const std::byte* nonce_data([[maybe_unused]] const Algorithm& alg,
                                      [[maybe_unused]] const Nonce& nonce) {
    static_assert(!has_role<typename Algorithm::traits::nonce, role::nonce> ||
                      !std::same_as<Nonce, no_nonce>,
                  "this MAC needs a nonce: pass one as the last argument");
    std::span<const std::byte> given;
    if constexpr (byte_range<Nonce>) {
        given = bytes_of(nonce);
    } else if constexpr (!std::same_as<Nonce, no_nonce>) {
        given = nonce.bytes();
    }
    if constexpr (std::same_as<checked_nonce, typename Algorithm::traits::nonce>) {
        check_nonce(alg, given.size());
    }
    return given.data();
}

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
