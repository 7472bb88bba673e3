#include "dispatch/choice.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace hashlanes::detail {
namespace {

constexpr float never = std::numeric_limits<float>::max();

struct offer {
    const kernel* source;
    float cycles; // For one set of messages.

    [[nodiscard]] float per_lane() const { return cycles / static_cast<float>(source->lanes); }
};

// The cheapest way to cover each number of streams, from the cheapest ways to cover fewer.
offer cover(std::span<const offer> offers, std::size_t streams) {
    std::array<offer, many_streams> best{};
    for (std::size_t count = 1; count <= streams; ++count) {
        best[count].cycles = never;
        for (const offer& next : offers) {
            const offer& rest = best[count - std::min(count, next.source->lanes)];
            if (rest.cycles + next.cycles < best[count].cycles) {
                const bool wider =
                    rest.source == nullptr || next.source->lanes > rest.source->lanes;
                best[count] = {wider ? next.source : rest.source, rest.cycles + next.cycles};
            }
        }
    }
    return best[streams];
}

} // namespace

const kernel& cheapest_kernel(const family& all, cpu::feature_set features, const profile& costs,
                              std::size_t streams, std::size_t size) noexcept {
    std::array<offer, max_family_size> storage{};
    std::size_t count = 0;
    offer single{all.kernels.data(), never};
    for (const kernel& each : all.kernels) {
        const kernel_cost* const cost = costs.find(all.name, each.origin, each.lanes);
        if (cost != nullptr && cpu::can_run(features, each.origin)) {
            const offer next{&each, cost->finish + cost->block * static_cast<float>(size) / 64};
            storage[count++] = next;
            single = each.lanes == 1 && next.cycles <= single.cycles ? next : single;
        }
    }
    const std::span offers{storage.data(), count};
    if (streams <= 1 || offers.empty()) {
        return *single.source;
    }
    if (streams >= many_streams) {
        return *std::ranges::min(offers, {}, &offer::per_lane).source;
    }
    const offer together = cover(offers, streams);
    const bool pays =
        together.cycles + scheduling_cycles < single.cycles * static_cast<float>(streams);
    return pays ? *together.source : *single.source;
}

const kernel& pinned_kernel(const family& all, backend pinned, std::size_t streams) noexcept {
    const kernel* chosen = all.kernels.data();
    for (const kernel& each : all.kernels) {
        // Callers hand a lone stream to its kernel without filling idle lanes.
        if (each.origin == pinned && (each.lanes == 1 || chosen->lanes < streams)) {
            chosen = &each;
        }
    }
    return *chosen;
}

} // namespace hashlanes::detail
