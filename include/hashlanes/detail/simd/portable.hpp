#pragma once

// The vector layer on plain integers. Kernels included in this namespace work in constexpr.

#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/compiler.hpp>
#include <hashlanes/detail/dispatch.hpp>
#include <hashlanes/detail/endian.hpp>
#include <hashlanes/detail/simd/constants.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail::portable {

#include <hashlanes/detail/simd/words.inl>

#include <hashlanes/detail/simd/portable.inl>
#include <hashlanes/detail/simd/slices.inl>

#include <hashlanes/detail/simd/ends.inl>
#include <hashlanes/detail/simd/tails.inl>

} // namespace hashlanes::detail::portable
HASHLANES_END_HIDDEN
