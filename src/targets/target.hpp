#pragma once

// The start of every target file. All ordinary headers come in here, ahead of the region: an inline
// function compiled inside it could be the copy that the linker keeps for the whole program.

#include "platform.hpp"
#include "targets/tables.hpp"

#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/compiler.hpp>
#include <hashlanes/detail/dispatch.hpp>
#include <hashlanes/detail/endian.hpp>
#include <hashlanes/detail/simd/constants.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#if HASHLANES_X86
#if defined(__GNUC__) && !defined(__clang__)
// GCC 12 reports the deliberately undefined operands inside its own AVX-512 intrinsics.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#else
#include <immintrin.h>
#endif
#elif HASHLANES_ARM
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif HASHLANES_VECTOR128
#include <altivec.h>
#endif

// Functions between these two may use the named instruction sets. MSVC allows that anywhere.
#define HASHLANES_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define HASHLANES_BEGIN_TARGET(features)                                                           \
    HASHLANES_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define HASHLANES_END_TARGET HASHLANES_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define HASHLANES_BEGIN_TARGET(features)                                                           \
    HASHLANES_PRAGMA(GCC push_options) HASHLANES_PRAGMA(GCC target(features))
#define HASHLANES_END_TARGET HASHLANES_PRAGMA(GCC pop_options)
#else
#define HASHLANES_BEGIN_TARGET(features)
#define HASHLANES_END_TARGET
#endif

namespace hashlanes::detail {

template <class Kernel>
void finish_in_turn(const job* jobs, std::size_t count) {
    for (const job* const end = jobs + count; jobs != end; jobs += Kernel::lanes) {
        Kernel::finish(jobs);
    }
}

// A row of a table: the kernel, and the cycles that it takes to advance every lane by 64 bytes.
template <class Kernel>
consteval kernel entry(double cycles) noexcept {
    static_assert(Kernel::lanes <= max_lanes &&
                  std::max(Kernel::lanes, queue_depth) * Kernel::shape.state_size <=
                      max_lanes_state);
    static_assert(std::has_single_bit(Kernel::shape.block_size));
    kernel row{
        backend::automatic, Kernel::lanes, cycles, &Kernel::absorb, nullptr, nullptr, nullptr};
    if constexpr (requires { Kernel::finish_all(nullptr, 0); }) {
        row.finish_all = &Kernel::finish_all;
    } else {
        row.finish_all = &finish_in_turn<Kernel>;
    }
    if constexpr (Kernel::lanes == 1) {
        row.finish = &Kernel::finish;
    }
    if constexpr (requires { Kernel::expand(nullptr, nullptr); }) {
        row.expand = &Kernel::expand;
    }
    return row;
}

template <class... Rows>
consteval kernel_table table(backend origin, Rows... rows) noexcept {
    kernel_table all{rows...};
    for (kernel& row : all) {
        row.origin = origin;
    }
    return all;
}

} // namespace hashlanes::detail
