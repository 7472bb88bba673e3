#pragma once

#include <hashlanes/detail/compiler.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hashlanes {

/// A set of kernels built for one instruction set. Digests never depend on it.
enum class backend : std::uint8_t {
    automatic, ///< The fastest kernel that this CPU can run, for each number of streams.
    portable,
    sse2,
    ssse3,
    aesni,
    sha_ni,
    pclmul,
    avx2,
    vaes256,
    vpclmul256,
    avx512,
    vaes512,
    vpclmul512,
    neon,
    arm_aes,
    arm_sha,
    arm_sha512,
    arm_pmull,
    vector128, ///< POWER VSX or WebAssembly SIMD128.
};

/// The enumerator's own spelling.
[[nodiscard]] HASHLANES_API std::string_view name_of(backend which) noexcept;

/// What runs an algorithm on this CPU; see `chosen_kernels`.
struct kernel_choice {
    backend one_stream;
    backend many_streams;
    std::size_t lanes; ///< Batches of this many streams, or more, run at full speed.
};

} // namespace hashlanes
