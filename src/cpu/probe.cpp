// Asks the CPU or the operating system; features.cpp makes sense of the answers.

#include "cpu/features.hpp"
#include "platform.hpp"

#include <hashlanes/detail/compiler.hpp>

#include <array>
#include <atomic>
#include <bit>
#include <cstdlib>

#if HASHLANES_X86 && defined(_MSC_VER) && !defined(__clang__)
#include <immintrin.h>
#include <intrin.h>
#elif HASHLANES_X86
#include <cpuid.h>
#elif HASHLANES_ARM && defined(_WIN32)
#include <windows.h>
#elif HASHLANES_ARM && (defined(__linux__) || defined(__FreeBSD__))
#include <sys/auxv.h>
#endif
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

namespace hashlanes::detail::cpu {
namespace {

struct identity {
    feature_set features;
    design family;
};

#ifdef __APPLE__
bool system_reports(const char* feature) {
    int enabled = 0;
    std::size_t size = sizeof enabled;
    return sysctlbyname(feature, &enabled, &size, nullptr, 0) == 0 && enabled != 0;
}
#endif

#if HASHLANES_X86

struct registers {
    std::uint32_t eax, ebx, ecx, edx;
};

#if defined(_MSC_VER) && !defined(__clang__)
registers cpuid(int leaf) {
    std::array<int, 4> words{};
    __cpuidex(words.data(), leaf, 0);
    return std::bit_cast<registers>(words);
}

std::uint64_t read_xcr0() { return _xgetbv(0); }
#else
registers cpuid(int leaf) {
    registers words{};
    __cpuid_count(leaf, 0, words.eax, words.ebx, words.ecx, words.edx);
    return words;
}

std::uint64_t read_xcr0() {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return std::uint64_t{high} << 32 | low;
}
#endif

identity probe() {
    const registers leaf0 = cpuid(0);
    const registers leaf1 = cpuid(1);
    const registers leaf7 = leaf0.eax >= 7 ? cpuid(7) : registers{};
    const bool has_xgetbv = (leaf1.ecx >> 27 & 1) != 0;
    x86_report report{leaf1.ecx, leaf1.edx, leaf7.ebx, leaf7.ecx, has_xgetbv ? read_xcr0() : 0};
    report.is_amd = leaf0.ebx == 0x68747541; // The "Auth" of "AuthenticAMD".
    report.leaf1_eax = leaf1.eax;
    feature_set unsafe = 0;
#ifdef __APPLE__
    report.lazy_avx512 = system_reports("hw.optional.avx512f");
    std::array<char, 64> release{};
    std::size_t size = release.size() - 1;
    sysctlbyname("kern.osrelease", release.data(), &size, nullptr, 0);
    unsafe = darwin_keeps_avx512(release.data()) ? 0 : avx512;
#endif
    return {decode_x86(report) & ~unsafe, x86_design(report)};
}

#elif HASHLANES_ARM

feature_set arm_features() {
#if defined(__linux__)
    return decode_arm_hwcap(getauxval(AT_HWCAP));
#elif defined(__FreeBSD__)
    unsigned long hwcap = 0;
    elf_aux_info(AT_HWCAP, &hwcap, sizeof hwcap);
    return decode_arm_hwcap(hwcap);
#elif defined(__APPLE__)
    const bool has_sha512 = system_reports("hw.optional.armv8_2_sha512");
    return neon | aes | sha | clmul | (has_sha512 ? sha512 : 0); // Every Apple CPU has the others.
#elif defined(_WIN32)
    return IsProcessorFeaturePresent(PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE)
               ? neon | aes | sha | clmul
               : neon;
#else
    return neon;
#endif
}

identity probe() { return {arm_features(), design::arm}; }

#else

// The whole build is for these vectors, or has none.
identity probe() { return {HASHLANES_VECTOR128 ? vector128 : 0, design::other}; }

#endif

// No guarded static: this may run before main, and threads that race store the same value.
constinit std::atomic<std::uint32_t> packed_identity{0};
constexpr unsigned feature_bits = 24;

HASHLANES_NOINLINE std::uint32_t probe_and_pack() {
    const char* const disabled = std::getenv("HASHLANES_DISABLE"); // NOLINT(*-mt-unsafe)
    const identity found = probe();
    const std::uint32_t packed =
        (found.features & ~named_features(disabled != nullptr ? disabled : "")) |
        (static_cast<std::uint32_t>(found.family) + 1) << feature_bits;
    packed_identity.store(packed, std::memory_order_relaxed);
    return packed;
}

identity this_cpu() {
    std::uint32_t packed = packed_identity.load(std::memory_order_relaxed);
    packed = packed != 0 ? packed : probe_and_pack();
    return {packed & ((1U << feature_bits) - 1), static_cast<design>((packed >> feature_bits) - 1)};
}

} // namespace

feature_set usable_features() noexcept { return this_cpu().features; }

design this_design() noexcept { return this_cpu().family; }

HASHLANES_NOINLINE void clear_upper_halves() noexcept {
#if HASHLANES_X86
    if ((this_cpu().features & avx) != 0) {
#if HASHLANES_GNU_COMPILER
        __asm__ volatile("vzeroupper");
#else
        _mm256_zeroupper();
#endif
    }
#endif
}

} // namespace hashlanes::detail::cpu
