#pragma once

#include <hashlanes/detail/simd/portable.hpp>

namespace hashlanes::detail::portable {
#include <hashlanes/detail/kernels/md.inl>
} // namespace hashlanes::detail::portable
