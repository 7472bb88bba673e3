#include "support/catch.hpp"
#include "support/subjects.hpp"

#include "dispatch/choice.hpp"

#include <array>
#include <string>

namespace hl = hashlanes;
namespace cpu = hl::detail::cpu;
using hl::backend;

namespace {

constexpr hl::detail::kernel stub(backend origin, std::size_t lanes) {
    return {origin, lanes, nullptr, nullptr, nullptr, nullptr, nullptr};
}

constexpr std::array made_up_kernels{stub(backend::portable, 1), stub(backend::sha_ni, 1),
                                     stub(backend::sha_ni, 2),   stub(backend::avx512, 16),
                                     stub(backend::avx512, 32),  stub(backend::avx512, 48)};
constexpr hl::detail::family made_up{"made-up", {64, 16}, made_up_kernels, nullptr};

// The two-lane kernel saves on blocks but not on finishing.
constexpr std::array<hl::detail::backend_costs, 3> made_up_costs{{
    {"made-up", backend::portable, {{{1, 300, 300}}}},
    {"made-up", backend::sha_ni, {{{1, 100, 100}, {2, 120, 210}}}},
    {"made-up", backend::avx512, {{{16, 500, 500}, {32, 560, 560}, {48, 680, 680}}}},
}};

constexpr cpu::feature_set everything = ~cpu::feature_set{0};

std::string label(const hl::detail::kernel& chosen) {
    return std::string{name_of(chosen.origin)} + " " + std::to_string(chosen.lanes);
}

std::string choice(std::size_t streams, std::size_t size, cpu::feature_set features = everything) {
    return label(cheapest_kernel(made_up, features, {made_up_costs}, streams, size));
}

} // namespace

TEST_CASE("the choice of kernel minimises the cost of the whole batch") {
    CHECK(choice(1, 4096) == "sha_ni 1");
    CHECK(choice(8, 4096) == "sha_ni 2");   // 4 x 120 < 500
    CHECK(choice(9, 4096) == "avx512 16");  // 500 < 4 x 120 + 100
    CHECK(choice(17, 4096) == "avx512 32"); // 560 < 500 + 100
    CHECK(choice(33, 4096) == "avx512 32"); // 560 + 100 < 680
    CHECK(choice(35, 4096) == "avx512 48");
    CHECK(choice(64, 4096) == "avx512 32"); // 2 x 560 < 680 + 500
    CHECK(choice(1000, 4096) == "avx512 48");
}

TEST_CASE("short messages are priced by their finishing, and must repay the scheduler") {
    CHECK(choice(2, 0) == "sha_ni 1");
    CHECK(choice(2, 64) == "sha_ni 1"); // 330 saves less than the scheduler costs over 400.
    CHECK(choice(2, 256) == "sha_ni 2");
}

TEST_CASE("a kernel that the CPU cannot run, or the profile lacks, is not chosen") {
    CHECK(choice(1000, 4096, everything & ~cpu::avx512) == "sha_ni 2");
    CHECK(choice(1000, 4096, 0) == "portable 1");
    CHECK(label(cheapest_kernel(made_up, everything, {}, 1000, 4096)) == "portable 1");
}

TEST_CASE("a pinned backend takes its narrowest kernel that holds the batch") {
    CHECK(label(pinned_kernel(made_up, backend::avx512, 1)) == "portable 1");
    CHECK(label(pinned_kernel(made_up, backend::avx512, 2)) == "avx512 16");
    CHECK(label(pinned_kernel(made_up, backend::avx512, 17)) == "avx512 32");
    CHECK(label(pinned_kernel(made_up, backend::avx512, 1000)) == "avx512 48");
    CHECK(label(pinned_kernel(made_up, backend::sha_ni, 1)) == "sha_ni 1");
}

// Otherwise the other tests would pass without running it, or users would never get it.
TEST_CASE("every kernel can be pinned, and has a cost in every profile") {
    for (const test::subject& subject : test::all_subjects()) {
        if (subject.backend != backend::automatic) {
            continue;
        }
        const hl::detail::family& all = *recipe_of(subject.make()).kernels;
        for (const hl::detail::kernel& each : all.kernels) {
            CAPTURE(subject.name, label(each));
            CHECK(&pinned_kernel(all, each.origin, each.lanes) == &each);
            for (const auto design : {cpu::design::other, cpu::design::intel, cpu::design::zen3,
                                      cpu::design::zen5, cpu::design::arm}) {
                CHECK(hl::detail::profile_for(design).find(all.name, each.origin, each.lanes) !=
                      nullptr);
            }
        }
    }
}
