// Asks the CPU or the operating system; features.cpp makes sense of the answers.

#include "cpu/features.hpp"
#include "platform.hpp"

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
#if HASHLANES_X86 && defined(__APPLE__)
#include <sys/sysctl.h>
#endif

namespace hashlanes::detail::cpu {
namespace {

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

feature_set probe() {
    const registers leaf1 = cpuid(1);
    const registers leaf7 = cpuid(0).eax >= 7 ? cpuid(7) : registers{};
    const bool has_xgetbv = (leaf1.ecx >> 27 & 1) != 0;
    x86_report report{leaf1.ecx, leaf1.edx, leaf7.ebx, leaf7.ecx, has_xgetbv ? read_xcr0() : 0};
#ifdef __APPLE__
    int enabled = 0;
    std::size_t size = sizeof enabled;
    report.lazy_avx512 =
        sysctlbyname("hw.optional.avx512f", &enabled, &size, nullptr, 0) == 0 && enabled != 0;
#endif
    return decode_x86(report);
}

#elif HASHLANES_ARM

feature_set probe() {
#if defined(__linux__)
    return decode_arm_hwcap(getauxval(AT_HWCAP));
#elif defined(__FreeBSD__)
    unsigned long hwcap = 0;
    elf_aux_info(AT_HWCAP, &hwcap, sizeof hwcap);
    return decode_arm_hwcap(hwcap);
#elif defined(__APPLE__)
    return neon | aes | sha; // Every 64-bit Apple CPU has them.
#elif defined(_WIN32)
    return IsProcessorFeaturePresent(PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE) ? neon | aes | sha
                                                                              : neon;
#else
    return neon;
#endif
}

#else

// The whole build is for these vectors, or has none.
feature_set probe() { return HASHLANES_VECTOR128 ? vector128 : 0; }

#endif

} // namespace

feature_set usable_features() noexcept {
    // No guarded static: this may run before main, and threads that race store the same value.
    constexpr feature_set known = 1U << 31;
    static constinit std::atomic<feature_set> cached{0};
    feature_set features = cached.load(std::memory_order_relaxed);
    if (features == 0) {
        const char* const disabled = std::getenv("HASHLANES_DISABLE"); // NOLINT(*-mt-unsafe)
        features = (probe() & ~named_features(disabled != nullptr ? disabled : "")) | known;
        cached.store(features, std::memory_order_relaxed);
    }
    return features & ~known;
}

} // namespace hashlanes::detail::cpu
