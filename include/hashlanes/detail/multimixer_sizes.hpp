#pragma once

// The message sizes that Multimixer-128 takes, by type and by name alike.

#include <hashlanes/detail/error.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

constexpr void check_multimixer_growth(std::uint64_t size, std::size_t key_size) {
    if (size > key_size) {
        fail("hashlanes: the Multimixer-128 key is shorter than the message");
    }
}

constexpr void check_multimixer_end(std::uint64_t size, std::size_t key_size) {
    // One comparison, since a short message takes only a few cycles. Any odd bytes become top bits.
    if (std::rotr(size - 32, 5) < key_size / 32) [[likely]] {
        return;
    }
    if (size == 0) {
        fail("hashlanes: Multimixer-128 does not hash an empty message");
    }
    if (size % 32 != 0) {
        fail("hashlanes: a Multimixer-128 message must be a multiple of 32 bytes");
    }
    check_multimixer_growth(size, key_size);
}

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
