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
    CHECK(runnable(cpu::decode_arm_hwcap(0x8ff)) == "neon arm_aes arm_sha");
    CHECK(runnable(cpu::decode_arm_hwcap(0x8bf)) == "neon arm_aes"); // SHA-1 without SHA-256.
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
