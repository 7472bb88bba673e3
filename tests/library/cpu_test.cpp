#include "support/catch.hpp"

#include "cpu/features.hpp"

#include <hashlanes/detail/dispatch.hpp>

#include <string>

namespace cpu = hashlanes::detail::cpu;

namespace {

std::string runnable(cpu::feature_set features) {
    std::string names;
    for (std::size_t i = 2; i < hashlanes::detail::backend_count; ++i) {
        const auto each = static_cast<hashlanes::backend>(i);
        if (cpu::can_run(features, each)) {
            names += (names.empty() ? "" : " ") + std::string{name_of(each)};
        }
    }
    return names;
}

std::string runnable(const cpu::x86_report& report) { return runnable(cpu::decode_x86(report)); }

// Bit numbers from the Intel SDM, volume 2A, CPUID.
constexpr std::uint32_t sse2 = 1U << 26;
constexpr std::uint32_t nehalem = 1U | 1U << 9 | 1U << 19 | 1U << 20 | 1U << 23;
constexpr std::uint32_t aes = 1U << 25;
constexpr std::uint32_t osxsave = 1U << 27;
constexpr std::uint32_t haswell = nehalem | aes | osxsave | 1U << 12 | 1U << 28 | 1U << 29;
constexpr std::uint32_t avx2 = 1U << 5;
constexpr std::uint32_t bmi = 1U << 3 | 1U << 8;
constexpr std::uint32_t sha = 1U << 29;
constexpr std::uint32_t avx512f = 1U << 16;
constexpr std::uint32_t skylake_x = avx2 | bmi | avx512f | 1U << 17 | 1U << 30 | 1U << 31;
constexpr std::uint32_t vaes = 1U << 9;
constexpr cpu::x86_report ice_lake{haswell, sse2, skylake_x | sha, vaes, 0xe7};

} // namespace

TEST_CASE("x86 CPUs get the backends that they can run") {
    CHECK(runnable({0, 0, 0, 0, 0}).empty());
    CHECK(runnable({1, sse2, 0, 0, 0}) == "sse2");
    CHECK(runnable({nehalem, sse2, 0, 0, 0}) == "sse2 ssse3");
    CHECK(runnable({nehalem | aes, sse2, sha, 0, 0}) == "sse2 ssse3 aesni sha_ni");
    CHECK(runnable({haswell, sse2, avx2 | bmi, 0, 7}) == "sse2 ssse3 aesni avx2");
    CHECK(runnable({haswell, sse2, skylake_x, 0, 0xe7}) == "sse2 ssse3 aesni avx2 avx512");
    CHECK(runnable(ice_lake) == "sse2 ssse3 aesni sha_ni avx2 vaes256 avx512 vaes512");
}

TEST_CASE("a feature counts only with all that its kernels use") {
    CHECK(runnable({haswell, sse2, avx2, 0, 7}) == "sse2 ssse3 aesni");
    CHECK(runnable({haswell, sse2, avx2 | bmi | avx512f, 0, 0xe7}) == "sse2 ssse3 aesni avx2");
    CHECK(runnable({haswell & ~aes, sse2, avx2 | bmi, vaes, 7}) == "sse2 ssse3 avx2");
}

TEST_CASE("registers that the system does not save are not used") {
    CHECK(runnable({haswell & ~osxsave, sse2, skylake_x, vaes, 0xe7}) == "sse2 ssse3 aesni");
    CHECK(runnable({haswell, sse2, skylake_x, vaes, 3}) == "sse2 ssse3 aesni");
    CHECK(runnable({haswell, sse2, skylake_x, 0, 7}) == "sse2 ssse3 aesni avx2");
    // macOS, before a thread's first AVX-512 instruction.
    CHECK(runnable({haswell, sse2, skylake_x, 0, 7, true}) == "sse2 ssse3 aesni avx2 avx512");
    CHECK(runnable({haswell, sse2, avx2 | bmi, 0, 7, true}) == "sse2 ssse3 aesni avx2");
}

TEST_CASE("Arm CPUs get the backends that they can run") {
    CHECK(runnable(cpu::decode_arm_hwcap(0x887)) == "neon"); // No crypto, as on a Raspberry Pi 4.
    CHECK(runnable(cpu::decode_arm_hwcap(0x8ff)) == "neon arm_aes arm_sha arm_pmull");
    CHECK(runnable(cpu::decode_arm_hwcap(0x2208ff)) == "neon arm_aes arm_sha arm_sha512 arm_pmull");
    CHECK(runnable(cpu::decode_arm_hwcap(0x8bf)) ==
          "neon arm_aes arm_pmull"); // SHA-1 without SHA-256.
}

TEST_CASE("disabling a feature removes what depends on it") {
    const auto without = [](std::string_view list) {
        return runnable(cpu::decode_x86(ice_lake) & ~cpu::named_features(list));
    };
    CHECK(without("") == runnable(ice_lake));
    CHECK(without("avx512") == "sse2 ssse3 aesni sha_ni avx2 vaes256");
    CHECK(without("AVX") == "sse2 ssse3 aesni sha_ni");
    CHECK(without("aes, sha,,unknown") == "sse2 ssse3 avx2 avx512");
    CHECK(without("sse2").empty());
}

TEST_CASE("carry-less multiplication is detected at each width, and can be disabled") {
    constexpr std::uint32_t pclmul = 1U << 1;
    constexpr std::uint32_t vpclmul = 1U << 10;
    constexpr cpu::x86_report all{(haswell & ~aes) | pclmul, sse2, skylake_x, vpclmul, 0xe7};
    const auto without = [&all](std::string_view list) {
        return runnable(cpu::decode_x86(all) & ~cpu::named_features(list));
    };
    CHECK(without("") == "sse2 ssse3 pclmul avx2 vpclmul256 avx512 vpclmul512");
    CHECK(without("avx512") == "sse2 ssse3 pclmul avx2 vpclmul256");
    CHECK(without("vpclmul") == "sse2 ssse3 pclmul avx2 avx512");
    CHECK(without("clmul") == "sse2 ssse3 avx2 avx512");
    CHECK(runnable({nehalem | pclmul, sse2, 0, vpclmul, 0}) == "sse2 ssse3 pclmul");
}

TEST_CASE("macOS gets AVX-512 from 12.2 on") {
    CHECK(cpu::darwin_keeps_avx512("21.3.0"));
    CHECK(cpu::darwin_keeps_avx512("22.1.0"));
    CHECK_FALSE(cpu::darwin_keeps_avx512("21.2.0"));
    CHECK_FALSE(cpu::darwin_keeps_avx512("20.6.0"));
    CHECK_FALSE(cpu::darwin_keeps_avx512(""));
}

TEST_CASE("x86 CPUs get the profile of their design") {
    const auto design = [](bool is_amd, std::uint32_t signature) {
        return cpu::x86_design({.is_amd = is_amd, .leaf1_eax = signature});
    };
    CHECK(design(true, 0x00a00f11) == cpu::design::zen3);
    CHECK(design(true, 0x00b00f21) == cpu::design::zen5);
    CHECK(design(false, 0x000606a6) == cpu::design::intel);
}
