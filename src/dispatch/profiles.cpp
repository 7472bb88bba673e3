// A row gives {lanes, block, finish} for each kernel of one backend. `hashlanes-bench --profile`
// prints the rows for the CPU that it runs on.

#include "dispatch/profiles.hpp"

#include "platform.hpp"

namespace hashlanes::detail {
namespace {

using enum backend;

// clang-format off
#if HASHLANES_X86

// Block costs up to AVX2 were measured on Zen 3. The rest are estimates.
constexpr backend_costs zen3[]{
    {"crc", portable, {{{1, 80, 92}}}},
    {"crc", pclmul, {{{1, 16, 28}}}},
    {"crc", vpclmul256, {{{1, 8, 20}}}},
    {"crc", vpclmul512, {{{1, 4, 16}}}},
    {"cubehash", portable, {{{1, 1130, 1715}}}},
    {"cubehash", sse2, {{{1, 480, 740}, {4, 1650, 2555}}}},
    {"cubehash", avx2, {{{1, 386, 599}, {2, 470, 745}, {8, 1610, 2575}}}},
    {"cubehash", avx512, {{{1, 330, 515}, {4, 400, 680}, {16, 950, 1745}}}},
    {"highwayhash", portable, {{{1, 135, 342}}}},
    {"highwayhash", ssse3, {{{1, 18.4F, 51}}}},
    {"highwayhash", avx2, {{{1, 14.5F, 41}, {2, 18.5F, 56}, {3, 24.5F, 76}}}},
    {"highwayhash", avx512, {{{1, 14, 40}, {2, 15, 48}, {4, 18, 65}, {8, 28, 110}}}},
    {"lemac", portable, {{{1, 840, 2630}}}},
    {"lemac", aesni, {{{1, 5.2F, 126}}}},
    {"lemac", vaes256, {{{1, 4.8F, 124}, {2, 6.2F, 139}}}},
    {"lemac", vaes512, {{{1, 4.7F, 124}, {2, 6, 138}, {4, 8, 164}}}},
    {"md5", portable, {{{1, 293, 305}}}},
    {"md5", sse2, {{{4, 420, 468}, {12, 650, 794}}}},
    {"md5", avx2, {{{8, 410, 506}, {16, 475, 667}, {24, 620, 908}}}},
    {"md5", avx512, {{{8, 340, 436}, {16, 370, 562}, {32, 430, 814}, {48, 560, 1136}, {64, 672, 1363}}}},
    {"multimixer", portable, {{{1, 30, 42}}}},
    {"multimixer", sse2, {{{1, 12.5F, 24}}}},
    {"multimixer", avx2, {{{1, 7.6F, 20}}}},
    {"multimixer", avx512, {{{1, 3.5F, 16}}}},
    {"petitmac", portable, {{{1, 930, 1948}}}},
    {"petitmac", aesni, {{{1, 33, 154}, {2, 34, 164}}}},
    {"petitmac", vaes256, {{{1, 32, 152}, {2, 32.5F, 161}, {4, 34, 180}}}},
    {"petitmac", vaes512, {{{1, 31.5F, 151}, {4, 33, 178}, {8, 36, 216}}}},
    {"sha1", portable, {{{1, 340, 352}}}},
    {"sha1", sse2, {{{4, 500, 548}}}},
    {"sha1", sha_ni, {{{1, 123, 135}, {2, 137, 161}, {3, 150, 186}, {4, 178, 226}}}},
    {"sha1", avx2, {{{1, 325, 337}, {8, 475, 571}}}},
    {"sha1", avx512, {{{8, 260, 356}, {16, 320, 512}, {32, 560, 944}}}},
    {"sha256", portable, {{{1, 750, 762}}}},
    {"sha256", sse2, {{{4, 1200, 1248}}}},
    {"sha256", sha_ni, {{{1, 131, 143}, {2, 140, 164}, {3, 184, 220}, {4, 238, 286}}}},
    {"sha256", avx2, {{{1, 630, 642}, {8, 1000, 1096}}}},
    {"sha256", avx512, {{{8, 520, 616}, {16, 640, 832}, {32, 1150, 1534}}}},
    {"sha512", portable, {{{1, 420, 852}}}},
    {"sha512", avx2, {{{1, 300, 612}, {4, 640, 1328}}}},
    {"sha512", avx512, {{{1, 290, 592}, {4, 390, 828}, {8, 420, 936}, {16, 760, 1712}}}},
};

// Measured on an AMD EPYC of family 26.
constexpr backend_costs zen5[]{
    {"md5", portable, {{{1, 291, 298}}}},
    {"md5", sse2, {{{4, 731, 752}, {12, 773, 938}}}},
    {"md5", avx2, {{{8, 712, 820}, {16, 737, 928}, {24, 767, 1084}}}},
    {"md5", avx512, {{{8, 515, 552}, {16, 520, 634}, {32, 533, 801}, {48, 583, 930}, {64, 620, 1091}}}},
    {"sha1", portable, {{{1, 269, 312}}}},
    {"sha1", sse2, {{{4, 547, 626}}}},
    {"sha1", sha_ni, {{{1, 122, 66}, {2, 138, 118}, {3, 156, 170}, {4, 184, 204}}}},
    {"sha1", avx2, {{{1, 265, 309}, {8, 540, 664}}}},
    {"sha1", avx512, {{{8, 349, 434}, {16, 350, 542}, {32, 532, 796}}}},
    {"sha256", portable, {{{1, 500, 527}}}},
    {"sha256", sse2, {{{4, 1070, 1158}}}},
    {"sha256", sha_ni, {{{1, 129, 107}, {2, 180, 160}, {3, 223, 221}, {4, 279, 293}}}},
    {"sha256", avx2, {{{1, 502, 534}, {8, 1032, 1122}}}},
    {"sha256", avx512, {{{8, 634, 706}, {16, 642, 797}, {32, 950, 1216}}}},
    {"sha512", portable, {{{1, 318, 688}}}},
    {"sha512", avx2, {{{1, 232, 507}, {4, 622, 1386}}}},
    {"sha512", avx512, {{{1, 230, 513}, {4, 385, 896}, {8, 392, 1060}, {16, 582, 1594}}}},
    {"crc", portable, {{{1, 114, 34}}}},
    {"crc", pclmul, {{{1, 16.1F, 13}}}},
    {"crc", vpclmul256, {{{1, 8.1F, 12}}}},
    {"crc", vpclmul512, {{{1, 4.2F, 12}}}},
    {"lemac", portable, {{{1, 676, 12077}}}},
    {"lemac", aesni, {{{1, 5.1F, 89}}}},
    {"lemac", vaes256, {{{1, 4.8F, 68}, {2, 5.7F, 140}}}},
    {"lemac", vaes512, {{{1, 4.4F, 104}, {2, 5.9F, 91}, {4, 8.3F, 108}}}},
    {"petitmac", portable, {{{1, 718, 7006}}}},
    {"petitmac", aesni, {{{1, 29.9F, 55}, {2, 31.5F, 97}}}},
    {"petitmac", vaes256, {{{1, 29.8F, 42}, {2, 31.8F, 50}, {4, 32.5F, 102}}}},
    {"petitmac", vaes512, {{{1, 29.8F, 42}, {4, 32.6F, 61}, {8, 32.8F, 114}}}},
    {"highwayhash", portable, {{{1, 108, 297}}}},
    {"highwayhash", ssse3, {{{1, 23.4F, 57}}}},
    {"highwayhash", avx2, {{{1, 20.6F, 34}, {2, 23.1F, 60}, {3, 28.8F, 75}}}},
    {"highwayhash", avx512, {{{1, 20.4F, 32}, {2, 20.4F, 36}, {4, 23.2F, 64}, {8, 32.8F, 94}}}},
    {"cubehash", portable, {{{1, 924, 1908}}}},
    {"cubehash", sse2, {{{1, 528, 1089}, {4, 1644, 3706}}}},
    {"cubehash", avx2, {{{1, 530, 1049}, {2, 513, 1098}, {8, 1481, 3520}}}},
    {"cubehash", avx512, {{{1, 372, 760}, {4, 382, 867}, {16, 868, 2170}}}},
    {"multimixer", portable, {{{1, 37.1F, 32}}}},
    {"multimixer", sse2, {{{1, 11.2F, 10}}}},
    {"multimixer", avx2, {{{1, 6.2F, 9}}}},
    {"multimixer", avx512, {{{1, 3.8F, 8}}}},
};

#elif HASHLANES_ARM

// Estimates.
constexpr backend_costs arm[]{
    {"crc", portable, {{{1, 80, 92}}}},
    {"crc", arm_pmull, {{{1, 12, 24}}}},
    {"cubehash", portable, {{{1, 1130, 1715}}}},
    {"cubehash", neon, {{{1, 600, 920}, {4, 1900, 2930}}}},
    {"highwayhash", portable, {{{1, 135, 342}}}},
    {"highwayhash", neon, {{{1, 24, 65}, {2, 36, 100}}}},
    {"lemac", portable, {{{1, 840, 2630}}}},
    {"lemac", arm_aes, {{{1, 6, 128}}}},
    {"md5", portable, {{{1, 293, 305}}}},
    {"md5", neon, {{{4, 700, 748}, {8, 740, 836}, {16, 900, 1092}}}},
    {"multimixer", portable, {{{1, 30, 42}}}},
    {"multimixer", neon, {{{1, 11, 23}}}},
    {"petitmac", portable, {{{1, 930, 1948}}}},
    {"petitmac", arm_aes, {{{1, 17, 122}, {2, 20, 136}}}},
    {"sha1", portable, {{{1, 340, 352}}}},
    {"sha1", neon, {{{4, 600, 648}, {8, 1000, 1096}}}},
    {"sha1", arm_sha, {{{1, 100, 112}, {2, 145, 169}}}},
    {"sha256", portable, {{{1, 750, 762}}}},
    {"sha256", neon, {{{4, 1250, 1298}}}},
    {"sha256", arm_sha, {{{1, 100, 112}, {2, 130, 154}}}},
    {"sha512", portable, {{{1, 420, 852}}}},
    {"sha512", neon, {{{2, 800, 1624}, {4, 1400, 2848}}}},
    {"sha512", arm_sha512, {{{1, 150, 312}, {2, 200, 424}}}},
};

#else

// Estimates.
constexpr backend_costs other[]{
    {"crc", portable, {{{1, 80, 92}}}},
    {"cubehash", portable, {{{1, 1130, 1715}}}},
    {"cubehash", vector128, {{{1, 400, 620}, {4, 1550, 2405}}}},
    {"highwayhash", portable, {{{1, 135, 342}}}},
    {"highwayhash", vector128, {{{1, 15, 42}}}},
    {"lemac", portable, {{{1, 840, 2630}}}},
    {"md5", portable, {{{1, 293, 305}}}},
    {"md5", vector128, {{{4, 400, 448}, {12, 560, 704}}}},
    {"multimixer", portable, {{{1, 30, 42}}}},
    {"multimixer", vector128, {{{1, 11, 23}}}},
    {"petitmac", portable, {{{1, 930, 1948}}}},
    {"sha1", portable, {{{1, 340, 352}}}},
    {"sha1", vector128, {{{4, 440, 488}}}},
    {"sha256", portable, {{{1, 750, 762}}}},
    {"sha256", vector128, {{{4, 950, 998}}}},
    {"sha512", portable, {{{1, 420, 852}}}},
};

#endif
// clang-format on

} // namespace

profile profile_for([[maybe_unused]] cpu::design design) noexcept {
#if HASHLANES_X86
    return design == cpu::design::zen5 ? profile{zen5} : profile{zen3};
#elif HASHLANES_ARM
    return {arm};
#else
    return {other};
#endif
}

} // namespace hashlanes::detail
