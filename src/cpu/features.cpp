#include "cpu/features.hpp"

#include <hashlanes/detail/dispatch.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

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

constexpr std::array<named_set, 17> feature_names{{
    {"sse2", sse2},
    {"ssse3", ssse3},
    {"sse4.1", sse41},
    {"avx", avx},
    {"avx2", avx2},
    {"avx512", avx512},
    {"aes", aes},
    {"vaes", vaes},
    {"sha", sha},
    {"neon", neon},
    {"vector128", vector128},
    {"aesni", aes}, // Backends' names, for those who copy them from a report.
    {"arm_aes", aes},
    {"vaes256", vaes},
    {"vaes512", vaes},
    {"sha_ni", sha},
    {"arm_sha", sha},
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
    {"avx2", up_to_avx2},
    {"vaes256", up_to_avx2 | aes | vaes},
    {"avx512", up_to_avx2 | avx512},
    {"vaes512", up_to_avx2 | avx512 | aes | vaes},
    {"neon", neon},
    {"arm_aes", neon | aes},
    {"arm_sha", neon | sha},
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
           only_if(saves_zmm && has_avx512, avx512);
}

feature_set decode_arm_hwcap(std::uint64_t hwcap) noexcept {
    return only_if(has_bits(hwcap, 1), neon) | only_if(has_bits(hwcap, 3), aes) |
           only_if(has_bits(hwcap, 5, 6), sha);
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
