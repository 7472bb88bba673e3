#pragma once

#include <hashlanes/backend.hpp>

#include <cstdint>
#include <string_view>

namespace hashlanes::detail::cpu {

using feature_set = std::uint32_t;

inline constexpr feature_set sse2 = 1U << 0;
inline constexpr feature_set ssse3 = 1U << 1;
inline constexpr feature_set sse41 = 1U << 2;
inline constexpr feature_set avx = 1U << 3;    // With SSE4.2 and POPCNT, which compilers assume.
inline constexpr feature_set avx2 = 1U << 4;   // With BMI1 and BMI2.
inline constexpr feature_set avx512 = 1U << 5; // F, VL, BW and DQ, with FMA and F16C.
inline constexpr feature_set aes = 1U << 6;
inline constexpr feature_set vaes = 1U << 7;
inline constexpr feature_set sha = 1U << 8; // SHA-1 and SHA-256.
inline constexpr feature_set neon = 1U << 9;
inline constexpr feature_set vector128 = 1U << 10;
inline constexpr feature_set clmul = 1U << 11; // PCLMULQDQ or PMULL.
inline constexpr feature_set vpclmul = 1U << 12;
inline constexpr feature_set sha512 = 1U << 13; // With the SHA-3 instructions.

// CPUs whose kernels cost about the same. dispatch/profiles.cpp has a profile for each.
enum class design : std::uint8_t { other, intel, zen3, zen5, arm };

struct x86_report {
    std::uint32_t leaf1_ecx = 0;
    std::uint32_t leaf1_edx = 0;
    std::uint32_t leaf7_ebx = 0;
    std::uint32_t leaf7_ecx = 0;
    std::uint64_t xcr0 = 0;
    bool lazy_avx512 = false; // macOS sets its XCR0 bits only after a thread's first use.
    bool is_amd = false;
    std::uint32_t leaf1_eax = 0;
};

// These are pure, so that tests can ask about CPUs that they do not run on.
feature_set decode_x86(const x86_report& report) noexcept;
design x86_design(const x86_report& report) noexcept;
bool darwin_keeps_avx512(std::string_view kernel_release) noexcept;
feature_set decode_arm_hwcap(std::uint64_t hwcap) noexcept;
feature_set named_features(std::string_view list) noexcept;
bool can_run(feature_set features, backend which) noexcept;

// What this CPU has, less what HASHLANES_DISABLE names.
feature_set usable_features() noexcept;
design this_design() noexcept;

// Code without AVX runs up to four times slower while the upper halves of the vector registers are
// in use, and some libraries leave them so.
void clear_upper_halves() noexcept;

} // namespace hashlanes::detail::cpu
