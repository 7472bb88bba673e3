// Measures every kernel on this CPU, prints the rows of a profile for src/dispatch/profiles.cpp,
// and reports the batches for which the profile in use chooses badly.

#include "workload.hpp"

#include "dispatch/choice.hpp"

#include <hashlanes/hashlanes.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <set>

namespace bench {
namespace {

namespace hl = hashlanes;
using namespace hl::detail;

template <class Run>
float least_seconds(const Run& run) {
    constexpr int calls = 16;
    std::chrono::duration<float> least = std::chrono::hours{1};
    for (int trial = 0; trial < 200; ++trial) {
        const auto start = std::chrono::steady_clock::now();
        for (int call = 0; call < calls; ++call) {
            run();
        }
        least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
    }
    return least.count() / calls;
}

// A chain of operations that take one cycle each on any CPU.
float seconds_per_cycle() {
    constexpr int steps = 5000;
    std::uint32_t value = 1;
    return least_seconds([&value] {
               std::uint32_t x = value;
               for (int step = 0; step < steps; ++step) {
                   x = std::rotl(x, 7) ^ 0x9e3779b9;
                   HASHLANES_PIN("r", x);
               }
               value = x;
           }) /
           (2 * steps);
}

kernel_cost measure(const kernel& timed, const recipe& how) {
    const auto cycles_for = [&](std::size_t size, std::size_t count) {
        std::vector<bytes<64>> digests(count);
        std::vector<row> rows;
        for (const view message : equal_messages(count, size)) {
            rows.push_back(
                {message.data(), size, key_material().data(), digests[rows.size()].data()});
        }
        const common_start start{how.initial_state, how.context, 0};
        const float seconds =
            least_seconds([&] { timed.finish_rows({&start, rows.data()}, count); });
        return seconds / seconds_per_cycle() * static_cast<float>(timed.lanes) /
               static_cast<float>(count);
    };
    constexpr std::size_t blocks = 65; // Odd, so that the lanes share no set of the cache.
    const float finish = cycles_for(32, 2 * max_lanes / timed.lanes * timed.lanes);
    const float block = (cycles_for(32 + 64 * blocks, timed.lanes) - finish) / blocks;
    return {static_cast<std::uint8_t>(timed.lanes), block, finish};
}

// What a batch really costs if its kernels are chosen by `believed`.
float cycles_of_batch(const family& all, const profile& believed, const profile& measured,
                      std::size_t streams, std::size_t size) {
    float cycles = 0;
    float scheduling = 0;
    while (streams > 0) {
        const kernel& next = cheapest_kernel(all, cpu::usable_features(), believed, streams, size);
        const kernel_cost& cost = *measured.find(all.name, next.origin, next.lanes);
        cycles += cost.finish + cost.block * static_cast<float>(size) / 64;
        scheduling = next.lanes > 1 ? scheduling_cycles : scheduling;
        streams -= std::min(streams, next.lanes);
    }
    return cycles + scheduling;
}

void print(const backend_costs& costs) {
    std::string kernels;
    for (const kernel_cost& cost : costs.kernels) {
        std::array<char, 64> text{};
        const char* const format = cost.block < 50 ? "{%d, %.1fF, %.0f}" : "{%d, %.0f, %.0f}";
        if (cost.lanes != 0 && std::snprintf(text.data(), text.size(), format, cost.lanes,
                                             double{cost.block}, double{cost.finish}) > 0) {
            kernels += (kernels.empty() ? "" : ", ") + std::string{text.data()};
        }
    }
    std::printf("    {\"%s\", %s, {{%s}}},\n", std::string{costs.algorithm}.c_str(),
                std::string{name_of(costs.origin)}.c_str(), kernels.c_str());
}

std::string bad_choices(const family& all, const profile& measured) {
    const profile in_use = profile_for(cpu::this_design());
    std::string report;
    for (const std::size_t size : typical_sizes) {
        std::string counts;
        for (std::size_t streams = 1; streams < many_streams; ++streams) {
            if (cycles_of_batch(all, in_use, measured, streams, size) >
                1.05F * cycles_of_batch(all, measured, measured, streams, size)) {
                counts += " " + std::to_string(streams);
            }
        }
        if (!counts.empty()) {
            report +=
                "  " + std::string{all.name} + ", " + std::to_string(size) + " B:" + counts + "\n";
        }
    }
    return report;
}

} // namespace

void print_profile() {
    std::set<std::string_view> seen;
    std::string report;
    for (const std::string& name : hl::any_algorithm::names()) {
        if (name.starts_with("cubehash") && name != "cubehash-r3-256") {
            continue;
        }
        const hl::any_algorithm alg{name, key_for(name)};
        const recipe how = recipe_of(alg);
        if (!seen.insert(how.kernels->name).second) {
            continue;
        }
        std::vector<backend_costs> rows;
        for (const hl::backend origin : hl::backends(alg)) {
            auto next =
                rows.emplace_back(backend_costs{how.kernels->name, origin, {}}).kernels.begin();
            for (const kernel& each : how.kernels->kernels) {
                if (each.origin == origin) {
                    *next++ = measure(each, how);
                }
            }
            print(rows.back());
        }
        report += bad_choices(*how.kernels, {rows});
    }
    std::printf("Batch sizes at which the profile in use chooses over 5%% worse than this one:\n%s",
                report.empty() ? "  none\n" : report.c_str());
}

} // namespace bench
