#pragma once

// Which kernels this build holds. The preprocessor decides, so that one set of sources and flags
// serves every architecture of a universal build.

#if (defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)) &&           \
    !defined(_M_ARM64EC)
#define HASHLANES_X86 1
#define HASHLANES_ON_X86(...) __VA_ARGS__
#else
#define HASHLANES_X86 0
#define HASHLANES_ON_X86(...)
#endif

#if defined(__AARCH64EL__) || defined(_M_ARM64)
#define HASHLANES_ARM 1
#define HASHLANES_ON_ARM(...) __VA_ARGS__
#else
#define HASHLANES_ARM 0
#define HASHLANES_ON_ARM(...)
#endif

#if (defined(__VSX__) && defined(__LITTLE_ENDIAN__)) || defined(__wasm_simd128__)
#define HASHLANES_VECTOR128 1
#define HASHLANES_ON_VECTOR128(...) __VA_ARGS__
#else
#define HASHLANES_VECTOR128 0
#define HASHLANES_ON_VECTOR128(...)
#endif
