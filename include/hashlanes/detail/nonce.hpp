#pragma once

// Turns the nonce argument of a call, or its absence, into the pointer that a kernel reads.

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/bytes.hpp>

#include <concepts>
#include <cstddef>

namespace hashlanes::detail {

// The nonce type of an algorithm that can only check its nonce at run time.
struct checked_nonce {};

template <class Nonce, class Algorithm>
concept nonce_for = std::same_as<Nonce, typename Algorithm::traits::nonce> ||
                    (std::same_as<checked_nonce, typename Algorithm::traits::nonce> &&
                     (byte_range<Nonce> || std::same_as<Nonce, no_nonce>));

template <class Algorithm, nonce_for<Algorithm> Nonce>
constexpr const std::byte* nonce_data(const Algorithm& alg, const Nonce& nonce) {
    if constexpr (byte_range<Nonce>) {
        check_nonce(alg, span_of(nonce).size());
        return bytes_of(nonce).data();
    } else if constexpr (std::same_as<checked_nonce, typename Algorithm::traits::nonce>) {
        check_nonce(alg, 0);
        return nullptr;
    } else if constexpr (std::same_as<Nonce, no_nonce>) {
        return nullptr;
    } else {
        return nonce.bytes().data();
    }
}

} // namespace hashlanes::detail
