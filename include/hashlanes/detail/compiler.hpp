#pragma once

#if __cplusplus <= 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG <= 201703L)
#error                                                                                             \
    "hashlanes needs C++20: compile with -std=c++20, or use the C calls of <hashlanes/hashlanes.h>"
#include <hashlanes/stopping_here> // A missing file ends the compilation, which #error does not.
#endif

#include <hashlanes/detail/visibility.h>

// The hints that kernels give the optimiser. None of them changes a result.

#if defined(__GNUC__) || defined(__clang__)
#define HASHLANES_GNU_COMPILER 1
#define HASHLANES_NOINLINE [[gnu::noinline]]
#define HASHLANES_COLD [[gnu::cold]]
#else
#define HASHLANES_GNU_COMPILER 0
#define HASHLANES_NOINLINE __declspec(noinline)
#define HASHLANES_COLD
#endif

// Unoptimised, a fully inlined kernel takes minutes to compile and megabytes of stack.
#if HASHLANES_GNU_COMPILER && defined(__OPTIMIZE__) && !defined(HASHLANES_COMPACT_KERNELS)
#define HASHLANES_INLINE [[gnu::always_inline]] inline
#define HASHLANES_FLATTEN [[gnu::flatten]]
#ifdef __clang__
#define HASHLANES_UNROLL _Pragma("unroll")
#else
#define HASHLANES_UNROLL _Pragma("GCC unroll 32")
#endif
#elif HASHLANES_GNU_COMPILER
#define HASHLANES_INLINE inline
#define HASHLANES_FLATTEN
#define HASHLANES_UNROLL
#else
#define HASHLANES_INLINE __forceinline
#define HASHLANES_FLATTEN
#define HASHLANES_UNROLL
#endif

// HIDE conceals where a value came from, so that the optimiser cannot regroup arithmetic across it.
// AWAIT has values computed in the order of the source, and PIN does both.
// MemorySanitizer would take any of them for a use of the value.
#if HASHLANES_GNU_COMPILER && !defined(HASHLANES_MEMORY_SANITIZER)
#define HASHLANES_HIDE(register_class, value) __asm__("" : "+" register_class(value))
#define HASHLANES_PIN(register_class, value) __asm__ volatile("" : "+" register_class(value))
#define HASHLANES_AWAIT(register_class, value) __asm__ volatile("" : : register_class(value))
#define HASHLANES_PREFETCH(address) __builtin_prefetch(address)
#else
#define HASHLANES_HIDE(register_class, value) static_cast<void>(value)
#define HASHLANES_PIN(register_class, value) static_cast<void>(value)
#define HASHLANES_AWAIT(register_class, value) static_cast<void>(value)
#define HASHLANES_PREFETCH(address) static_cast<void>(address)
#endif
