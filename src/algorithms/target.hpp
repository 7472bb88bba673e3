#pragma once

// The start of every algorithm's file, which compiles its kernels once for each backend, each in a
// target region. All ordinary headers come in ahead of the regions: an inline function compiled
// inside one could be the copy that the linker keeps for the whole program.

#include "algorithms/kernel_set.hpp"
#include "platform.hpp"

#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/compiler.hpp>
#include <hashlanes/detail/dispatch.hpp>
#include <hashlanes/detail/endian.hpp>
#include <hashlanes/detail/simd/constants.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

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

// What the compiler may use for each backend. cpu/features.cpp checks for the same.
#define HASHLANES_AVX2 "avx2,bmi,bmi2"
#define HASHLANES_AVX512 "avx512f,avx512vl,avx512bw,avx512dq,bmi,bmi2"
#define HASHLANES_USE_sse2 HASHLANES_USE("sse2")
#define HASHLANES_USE_ssse3 HASHLANES_USE("ssse3")
#define HASHLANES_USE_aesni HASHLANES_USE("sse4.1,aes")
#define HASHLANES_USE_sha_ni HASHLANES_USE("sse4.1,sha")
#define HASHLANES_USE_pclmul HASHLANES_USE("sse4.1,pclmul")
#define HASHLANES_USE_avx2 HASHLANES_USE(HASHLANES_AVX2)
#define HASHLANES_USE_vaes256 HASHLANES_USE(HASHLANES_AVX2 ",aes,vaes")
#define HASHLANES_USE_vpclmul256 HASHLANES_USE(HASHLANES_AVX2 ",pclmul,vpclmulqdq")
#define HASHLANES_USE_avx512 HASHLANES_USE(HASHLANES_AVX512)
#define HASHLANES_USE_vaes512 HASHLANES_USE(HASHLANES_AVX512 ",aes,vaes")
#define HASHLANES_USE_vpclmul512 HASHLANES_USE(HASHLANES_AVX512 ",pclmul,vpclmulqdq")
#define HASHLANES_USE_neon HASHLANES_USE("+simd")
#define HASHLANES_USE_arm_aes HASHLANES_USE("+crypto")
#define HASHLANES_USE_arm_sha HASHLANES_USE("+crypto")
#define HASHLANES_USE_arm_pmull HASHLANES_USE("+crypto")
// GCC wants Armv8.2 for these instructions, but must not be taken below the level of the build.
#if defined(__clang__) || defined(__ARM_FEATURE_DOTPROD) || defined(__ARM_FEATURE_JCVT) ||         \
    defined(__ARM_FEATURE_FP16_SCALAR_ARITHMETIC)
#define HASHLANES_USE_arm_sha512 HASHLANES_USE("+sha3")
#else
#define HASHLANES_USE_arm_sha512 HASHLANES_USE("arch=armv8.2-a+crypto+sha3")
#endif
#define HASHLANES_USE_vector128

// MSVC allows any instruction anywhere, and a build with `vector128` has it everywhere.
#define HASHLANES_PRAGMA(text) _Pragma(#text)
#if HASHLANES_VECTOR128 || !HASHLANES_GNU_COMPILER
#define HASHLANES_USE(features)
#define HASHLANES_END_USE
#elif defined(__clang__)
#define HASHLANES_USE(features)                                                                    \
    HASHLANES_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define HASHLANES_END_USE HASHLANES_PRAGMA(clang attribute pop)
#else
#define HASHLANES_USE(features)                                                                    \
    HASHLANES_PRAGMA(GCC push_options) HASHLANES_PRAGMA(GCC target(features))
#define HASHLANES_END_USE HASHLANES_PRAGMA(GCC pop_options)
#endif

// A region is a namespace with the backend's name, whose contents are local to the file.
// clang-format off
#define HASHLANES_BEGIN_TARGET(name) HASHLANES_USE_##name namespace name { namespace {
#define HASHLANES_END_TARGET } } HASHLANES_END_USE
// clang-format on
