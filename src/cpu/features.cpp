#include "cpu/features.hpp"

#include <hashlanes/detail/dispatch.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <memory>

namespace hashlanes {
namespace detail::cpu {
namespace {

template <class... Positions>
constexpr bool has_bits(std::uint64_t word, Positions... positions) {
    return ((((word >> positions) & 1) != 0) && ...);
}

constexpr feature_set only_if(bool present, feature_set feature) { return present ? feature : 0; }

struct named_set {
    std::string_view name;
    feature_set features;
};

constexpr std::array<named_set, 25> feature_names{{
    {"sse2", sse2},
    {"ssse3", ssse3},
    {"sse4.1", sse41},
    {"avx", avx},
    {"avx2", avx2},
    {"avx512", avx512},
    {"aes", aes},
    {"vaes", vaes},
    {"sha", sha},
    {"sha512", sha512},
    {"clmul", clmul},
    {"vpclmul", vpclmul},
    {"neon", neon},
    {"vector128", vector128},
    {"aesni", aes}, // Backends' names, for those who copy them from a report.
    {"arm_aes", aes},
    {"vaes256", vaes},
    {"vaes512", vaes},
    {"sha_ni", sha},
    {"arm_sha", sha},
    {"arm_sha512", sha512},
    {"pclmul", clmul},
    {"arm_pmull", clmul},
    {"vpclmul256", vpclmul},
    {"vpclmul512", vpclmul},
}};

constexpr feature_set up_to_sse41 = sse2 | ssse3 | sse41;
constexpr feature_set up_to_avx2 = up_to_sse41 | avx | avx2;

// Everything that a backend's target region lets the compiler use, in the enumeration's order.
constexpr std::array<named_set, backend_count> backend_needs{{
    {"automatic", 0},
    {"portable", 0},
    {"sse2", sse2},
    {"ssse3", sse2 | ssse3},
    {"aesni", up_to_sse41 | aes},
    {"sha_ni", up_to_sse41 | sha},
    {"pclmul", up_to_sse41 | clmul},
    {"avx2", up_to_avx2},
    {"vaes256", up_to_avx2 | aes | vaes},
    {"vpclmul256", up_to_avx2 | clmul | vpclmul},
    {"avx512", up_to_avx2 | avx512},
    {"vaes512", up_to_avx2 | avx512 | aes | vaes},
    {"vpclmul512", up_to_avx2 | avx512 | clmul | vpclmul},
    {"neon", neon},
    {"arm_aes", neon | aes},
    {"arm_sha", neon | sha},
    {"arm_sha512", neon | sha | sha512},
    {"arm_pmull", neon | clmul},
    {"vector128", vector128},
}};

constexpr bool same_in_lower_case(char given, char lower) {
    return (given >= 'A' && given <= 'Z' ? given - 'A' + 'a' : given) == lower;
}

} // namespace

feature_set decode_x86(const x86_report& report) noexcept {
    // A CPU's AVX registers are usable only if the system saves them, which XCR0 tells.
    const bool saves_ymm = has_bits(report.leaf1_ecx, 27) && has_bits(report.xcr0, 1, 2);
    const bool saves_zmm = saves_ymm && (has_bits(report.xcr0, 5, 6, 7) || report.lazy_avx512);
    const bool has_avx512 =
        has_bits(report.leaf7_ebx, 16, 17, 30, 31) && has_bits(report.leaf1_ecx, 12, 29);
    return only_if(has_bits(report.leaf1_edx, 26), sse2) |
           only_if(has_bits(report.leaf1_ecx, 0, 9), ssse3) |
           only_if(has_bits(report.leaf1_ecx, 19), sse41) |
           only_if(has_bits(report.leaf1_ecx, 25), aes) |
           only_if(has_bits(report.leaf7_ebx, 29), sha) |
           only_if(saves_ymm && has_bits(report.leaf1_ecx, 20, 23, 28), avx) |
           only_if(saves_ymm && has_bits(report.leaf7_ebx, 3, 5, 8), avx2) |
           only_if(saves_ymm && has_bits(report.leaf7_ecx, 9), vaes) |
           only_if(has_bits(report.leaf1_ecx, 1), clmul) |
           only_if(saves_ymm && has_bits(report.leaf7_ecx, 10), vpclmul) |
           only_if(saves_zmm && has_avx512, avx512);
}

design x86_design(const x86_report& report) noexcept {
    const std::uint32_t family = (report.leaf1_eax >> 8 & 0xf) + (report.leaf1_eax >> 20 & 0xff);
    if (!report.is_amd) {
        return design::intel;
    }
    return family >= 0x1a ? design::zen5 : design::zen3;
}

// Before Darwin 21.3, which is macOS 12.2, returning from a signal corrupts the mask registers.
bool darwin_keeps_avx512(std::string_view kernel_release) noexcept {
    std::array<int, 2> version{};
    for (int& number : version) {
        const std::string_view digits = kernel_release.substr(0, kernel_release.find('.'));
        std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number);
        kernel_release.remove_prefix(std::min(digits.size() + 1, kernel_release.size()));
    }
    return version >= std::array{21, 3};
}

feature_set decode_arm_hwcap(std::uint64_t hwcap) noexcept {
    return only_if(has_bits(hwcap, 1), neon) | only_if(has_bits(hwcap, 3), aes) |
           only_if(has_bits(hwcap, 5, 6), sha) | only_if(has_bits(hwcap, 4), clmul) |
           only_if(has_bits(hwcap, 17, 21), sha512);
}

feature_set named_features(std::string_view list) noexcept {
    feature_set named = 0;
    while (!list.empty()) {
        const std::string_view word = list.substr(0, list.find_first_of(", "));
        for (const auto& [name, feature] : feature_names) {
            named |= only_if(std::ranges::equal(word, name, same_in_lower_case), feature);
        }
        list.remove_prefix(std::min(word.size() + 1, list.size()));
    }
    return named;
}

bool can_run(feature_set features, backend which) noexcept {
    return (backend_needs[static_cast<std::size_t>(which)].features & ~features) == 0;
}

} // namespace detail::cpu

std::string_view name_of(backend which) noexcept {
    return detail::cpu::backend_needs[static_cast<std::size_t>(which)].name;
}

} // namespace hashlanes
