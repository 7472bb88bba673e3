// A row gives {lanes, block, finish} for each kernel of one backend. `hashlanes-bench --profile`
// prints the rows for the CPU that it runs on. An estimate comes from llvm-mca 19, given the
// instructions that the g++ 12 build executes for the same messages, without its branches.

#include "dispatch/profiles.hpp"

#include "platform.hpp"

namespace hashlanes::detail {
namespace {

using enum backend;

// clang-format off
#if HASHLANES_X86

// Estimates, from llvm-mca's Ice Lake server.
constexpr backend_costs intel[]{
    {"md5", portable, {{{1, 293, 321}}}},
    {"md5", sse2, {{{4, 443, 610}, {12, 952, 1083}}}},
    {"md5", avx2, {{{8, 353, 455}, {16, 488, 651}, {24, 767, 1001}}}},
    {"md5", avx512, {{{8, 347, 403}, {16, 322, 434}, {32, 424, 581}, {48, 646, 931}, {64, 872, 1224}}}},
    {"sha1", portable, {{{1, 348, 379}}}},
    {"sha1", sse2, {{{4, 735, 837}}}},
    {"sha1", sha_ni, {{{1, 121, 112}, {2, 111, 152}, {3, 135, 194}, {4, 176, 250}}}},
    {"sha1", avx2, {{{1, 287, 320}, {8, 530, 660}}}},
    {"sha1", avx512, {{{8, 346, 429}, {16, 374, 539}, {32, 712, 1038}}}},
    {"sha256", portable, {{{1, 743, 774}}}},
    {"sha256", sse2, {{{4, 1683, 1784}}}},
    {"sha256", sha_ni, {{{1, 161, 138}, {2, 160, 193}, {3, 204, 275}, {4, 232, 300}}}},
    {"sha256", avx2, {{{1, 621, 648}, {8, 1129, 1244}}}},
    {"sha256", avx512, {{{8, 655, 739}, {16, 770, 905}, {32, 1527, 1813}}}},
    {"sha512", portable, {{{1, 476, 990}}}},
    {"sha512", avx2, {{{1, 348, 726}, {4, 706, 1500}}}},
    {"sha512", avx512, {{{1, 303, 636}, {4, 426, 936}, {8, 492, 1078}, {16, 924, 2111}}}},
    {"crc", portable, {{{1, 128, 62}}}},
    {"crc", pclmul, {{{1, 8.0F, 28}}}},
    {"crc", vpclmul256, {{{1, 4.0F, 28}}}},
    {"crc", vpclmul512, {{{1, 4.0F, 28}}}},
    {"lemac", portable, {{{1, 950, 17733}}}},
    {"lemac", aesni, {{{1, 8.0F, 174}}}},
    {"lemac", vaes256, {{{1, 8.0F, 140}, {2, 8.0F, 177}}}},
    {"lemac", vaes512, {{{1, 8.0F, 129}, {2, 8.0F, 177}, {4, 8.1F, 184}}}},
    {"petitmac", portable, {{{1, 951, 10160}}}},
    {"petitmac", aesni, {{{1, 32.0F, 110}, {2, 32.0F, 192}}}},
    {"petitmac", vaes256, {{{1, 32.0F, 90}, {2, 32.0F, 106}, {4, 32.0F, 194}}}},
    {"petitmac", vaes512, {{{1, 32.0F, 96}, {4, 32.0F, 119}, {8, 32.0F, 211}}}},
    {"highwayhash", portable, {{{1, 174, 358}}}},
    {"highwayhash", ssse3, {{{1, 25.4F, 78}}}},
    {"highwayhash", avx2, {{{1, 22.0F, 52}, {2, 23.8F, 81}, {3, 36.0F, 103}}}},
    {"highwayhash", avx512, {{{1, 22.0F, 48}, {2, 16.0F, 53}, {4, 28.0F, 80}, {8, 46.0F, 135}}}},
    {"cubehash", portable, {{{1, 1038, 2194}}}},
    {"cubehash", sse2, {{{1, 652, 1333}, {4, 2326, 5350}}}},
    {"cubehash", avx2, {{{1, 330, 695}, {2, 514, 1078}, {8, 1762, 4053}}}},
    {"cubehash", avx512, {{{1, 258, 530}, {4, 401, 880}, {16, 1148, 2623}}}},
    {"multimixer", portable, {{{1, 58, 49}}}},
    {"multimixer", sse2, {{{1, 17.6F, 22}}}},
    {"multimixer", avx2, {{{1, 8.8F, 23}}}},
    {"multimixer", avx512, {{{1, 4.4F, 21}}}},
};

// For AMD's CPUs up to Zen 4. Block costs up to AVX2 were measured on Zen 3, except those of SHA-512
// and the CRCs. The rest are estimates, from llvm-mca's Zen 3, and for AVX-512 its Zen 4.
constexpr backend_costs zen3[]{
    {"md5", portable, {{{1, 293, 316}}}},
    {"md5", sse2, {{{4, 420, 760}, {12, 650, 747}}}},
    {"md5", avx2, {{{8, 410, 526}, {16, 475, 679}, {24, 620, 890}}}},
    {"md5", avx512, {{{8, 248, 321}, {16, 324, 462}, {32, 544, 735}, {48, 770, 1082}, {64, 1056, 1454}}}},
    {"sha1", portable, {{{1, 340, 376}}}},
    {"sha1", sse2, {{{4, 500, 588}}}},
    {"sha1", sha_ni, {{{1, 123, 96}, {2, 137, 161}, {3, 150, 188}, {4, 178, 242}}}},
    {"sha1", avx2, {{{1, 325, 364}, {8, 475, 621}}}},
    {"sha1", avx512, {{{8, 317, 420}, {16, 415, 590}, {32, 825, 1158}}}},
    {"sha256", portable, {{{1, 750, 796}}}},
    {"sha256", sse2, {{{4, 1200, 1285}}}},
    {"sha256", sha_ni, {{{1, 131, 136}, {2, 140, 163}, {3, 184, 213}, {4, 238, 293}}}},
    {"sha256", avx2, {{{1, 630, 666}, {8, 1000, 1117}}}},
    {"sha256", avx512, {{{8, 726, 806}, {16, 882, 1012}, {32, 1792, 2077}}}},
    {"sha512", portable, {{{1, 353, 755}}}},
    {"sha512", avx2, {{{1, 251, 534}, {4, 580, 1264}}}},
    {"sha512", avx512, {{{1, 240, 510}, {4, 454, 988}, {8, 561, 1223}, {16, 1104, 2446}}}},
    {"crc", portable, {{{1, 384, 138}}}},
    {"crc", pclmul, {{{1, 16.0F, 26}}}},
    {"crc", vpclmul256, {{{1, 8.0F, 26}}}},
    {"crc", vpclmul512, {{{1, 4.0F, 26}}}},
    {"lemac", portable, {{{1, 840, 15704}}}},
    {"lemac", aesni, {{{1, 5.2F, 126}}}},
    {"lemac", vaes256, {{{1, 4.8F, 107}, {2, 6.2F, 118}}}},
    {"lemac", vaes512, {{{1, 6.5F, 106}, {2, 4.6F, 108}, {4, 11.0F, 115}}}},
    {"petitmac", portable, {{{1, 930, 9093}}}},
    {"petitmac", aesni, {{{1, 33.0F, 94}, {2, 34.0F, 125}}}},
    {"petitmac", vaes256, {{{1, 32.0F, 99}, {2, 32.5F, 81}, {4, 34.0F, 138}}}},
    {"petitmac", vaes512, {{{1, 32.0F, 103}, {4, 33.0F, 84}, {8, 32.5F, 141}}}},
    {"highwayhash", portable, {{{1, 135, 289}}}},
    {"highwayhash", ssse3, {{{1, 18.4F, 53}}}},
    {"highwayhash", avx2, {{{1, 14.5F, 37}, {2, 18.5F, 64}, {3, 24.5F, 72}}}},
    {"highwayhash", avx512, {{{1, 18.0F, 49}, {2, 14.0F, 54}, {4, 27.2F, 88}, {8, 59, 152}}}},
    {"cubehash", portable, {{{1, 1130, 2331}}}},
    {"cubehash", sse2, {{{1, 480, 990}, {4, 1650, 3768}}}},
    {"cubehash", avx2, {{{1, 386, 798}, {2, 470, 987}, {8, 1610, 3684}}}},
    {"cubehash", avx512, {{{1, 300, 596}, {4, 530, 1131}, {16, 1586, 3573}}}},
    {"multimixer", portable, {{{1, 30.0F, 25}}}},
    {"multimixer", sse2, {{{1, 12.5F, 24}}}},
    {"multimixer", avx2, {{{1, 7.6F, 22}}}},
    {"multimixer", avx512, {{{1, 4.9F, 20}}}},
};

// Measured on an EPYC, between builds by g++ 12 and clang 19.
constexpr backend_costs zen5[]{
    {"md5", portable, {{{1, 289, 300}}}},
    {"md5", sse2, {{{4, 730, 769}, {12, 777, 980}}}},
    {"md5", avx2, {{{8, 721, 830}, {16, 732, 954}, {24, 762, 1083}}}},
    {"md5", avx512, {{{8, 519, 536}, {16, 520, 586}, {32, 530, 668}, {48, 572, 810}, {64, 628, 918}}}},
    {"sha1", portable, {{{1, 268, 310}}}},
    {"sha1", sse2, {{{4, 551, 635}}}},
    {"sha1", sha_ni, {{{1, 122, 71}, {2, 140, 120}, {3, 156, 170}, {4, 182, 210}}}},
    {"sha1", avx2, {{{1, 272, 317}, {8, 538, 680}}}},
    {"sha1", avx512, {{{8, 349, 428}, {16, 336, 443}, {32, 518, 662}}}},
    {"sha256", portable, {{{1, 496, 536}}}},
    {"sha256", sse2, {{{4, 1074, 1168}}}},
    {"sha256", sha_ni, {{{1, 130, 108}, {2, 178, 164}, {3, 222, 224}, {4, 282, 302}}}},
    {"sha256", avx2, {{{1, 496, 538}, {8, 1026, 1156}}}},
    {"sha256", avx512, {{{8, 636, 710}, {16, 644, 744}, {32, 956, 1123}}}},
    {"sha512", portable, {{{1, 330, 679}}}},
    {"sha512", avx2, {{{1, 220, 487}, {4, 626, 1354}}}},
    {"sha512", avx512, {{{1, 223, 490}, {4, 378, 830}, {8, 392, 924}, {16, 574, 1408}}}},
    {"crc", portable, {{{1, 116, 34}}}},
    {"crc", pclmul, {{{1, 16.1F, 18}}}},
    {"crc", vpclmul256, {{{1, 8.1F, 14}}}},
    {"crc", vpclmul512, {{{1, 4.0F, 12}}}},
    {"lemac", portable, {{{1, 666, 13404}}}},
    {"lemac", aesni, {{{1, 5.1F, 97}}}},
    {"lemac", vaes256, {{{1, 4.8F, 69}, {2, 6.2F, 88}}}},
    {"lemac", vaes512, {{{1, 4.7F, 64}, {2, 5.9F, 92}, {4, 8.1F, 110}}}},
    {"petitmac", portable, {{{1, 710, 7560}}}},
    {"petitmac", aesni, {{{1, 30.2F, 59}, {2, 31.5F, 96}}}},
    {"petitmac", vaes256, {{{1, 29.6F, 44}, {2, 31.6F, 51}, {4, 32.4F, 99}}}},
    {"petitmac", vaes512, {{{1, 29.7F, 47}, {4, 32.3F, 60}, {8, 32.8F, 113}}}},
    {"highwayhash", portable, {{{1, 107, 237}}}},
    {"highwayhash", ssse3, {{{1, 23.4F, 56}}}},
    {"highwayhash", avx2, {{{1, 20.5F, 32}, {2, 22.9F, 60}, {3, 28.5F, 77}}}},
    {"highwayhash", avx512, {{{1, 20.5F, 30}, {2, 20.6F, 35}, {4, 23.1F, 62}, {8, 33.4F, 94}}}},
    {"cubehash", portable, {{{1, 928, 1925}}}},
    {"cubehash", sse2, {{{1, 530, 1074}, {4, 1646, 3724}}}},
    {"cubehash", avx2, {{{1, 524, 1051}, {2, 516, 1096}, {8, 1490, 3516}}}},
    {"cubehash", avx512, {{{1, 370, 764}, {4, 383, 866}, {16, 866, 2158}}}},
    {"multimixer", portable, {{{1, 35.6F, 31}}}},
    {"multimixer", sse2, {{{1, 10.9F, 15}}}},
    {"multimixer", avx2, {{{1, 6.3F, 9}}}},
    {"multimixer", avx512, {{{1, 3.8F, 8}}}},
};

#elif HASHLANES_ARM

// Estimates, from llvm-mca's Neoverse V1.
constexpr backend_costs arm[]{
    {"md5", portable, {{{1, 289, 315}}}},
    {"md5", neon, {{{4, 700, 747}, {8, 705, 789}, {16, 700, 883}}}},
    {"sha1", portable, {{{1, 274, 300}}}},
    {"sha1", neon, {{{4, 484, 547}, {8, 627, 733}}}},
    {"sha1", arm_sha, {{{1, 103, 124}, {2, 112, 149}}}},
    {"sha256", portable, {{{1, 434, 457}}}},
    {"sha256", neon, {{{4, 793, 856}}}},
    {"sha256", arm_sha, {{{1, 83, 105}, {2, 88, 123}}}},
    {"sha512", portable, {{{1, 274, 572}}}},
    {"sha512", neon, {{{2, 519, 1088}, {4, 926, 1943}}}},
    {"sha512", arm_sha512, {{{1, 121, 267}, {2, 150, 351}}}},
    {"crc", portable, {{{1, 96, 41}}}},
    {"crc", arm_pmull, {{{1, 4.0F, 28}}}},
    {"lemac", portable, {{{1, 507, 9922}}}},
    {"lemac", arm_aes, {{{1, 6.4F, 138}}}},
    {"petitmac", portable, {{{1, 596, 5754}}}},
    {"petitmac", arm_aes, {{{1, 32.0F, 96}, {2, 32.0F, 121}}}},
    {"highwayhash", portable, {{{1, 98, 222}}}},
    {"highwayhash", neon, {{{1, 26.7F, 67}, {2, 40.1F, 107}}}},
    {"cubehash", portable, {{{1, 857, 1803}}}},
    {"cubehash", neon, {{{1, 388, 793}, {4, 1366, 2913}}}},
    {"multimixer", portable, {{{1, 26.5F, 31}}}},
    {"multimixer", neon, {{{1, 13.5F, 19}}}},
};

#else

// Guesses, from the costs of 128-bit vectors elsewhere.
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
    switch (design) {
    case cpu::design::zen3:
        return {zen3};
    case cpu::design::zen5:
        return {zen5};
    default:
        return {intel};
    }
#elif HASHLANES_ARM
    return {arm};
#else
    return {other};
#endif
}

} // namespace hashlanes::detail
