#include "cpu/features.hpp"

#include <hashlanes/detail/dispatch.hpp>
#include <hashlanes/detail/error.hpp>

#include <algorithm>
#include <string>

namespace hashlanes::detail {
namespace {

backend origin_of(const kernel_table& table) { return table.front().origin; }

bool is_runnable(const kernel_table& table) {
    return cpu::can_run(cpu::usable_features(), origin_of(table));
}

} // namespace

// The kernel that costs least per stream that it serves. The break-even counts follow from that.
// The portable kernel stands in where a pinned backend has nothing better for so few streams.
const kernel& choose_kernel(const family& kernels, backend pinned, std::size_t streams) noexcept {
    const auto cost = [streams](const kernel& candidate) {
        return candidate.cycles /
               static_cast<double>(std::clamp<std::size_t>(streams, 1, candidate.lanes));
    };
    const kernel* best = kernels.tables.front()->data();
    for (const kernel_table* table : kernels.tables) {
        if (pinned == backend::automatic ? !is_runnable(*table) : pinned != origin_of(*table)) {
            continue;
        }
        for (const kernel& candidate : *table) {
            // Callers hand a lone stream to its kernel without filling idle lanes.
            const bool fits = candidate.lanes == 1 || (candidate.lanes > 1 && streams > 1);
            if (fits && cost(candidate) < cost(*best)) {
                best = &candidate;
            }
        }
    }
    return *best;
}

std::vector<backend> runnable_backends(const family& kernels) {
    std::vector<backend> runnable;
    for (const kernel_table* table : kernels.tables) {
        if (is_runnable(*table)) {
            runnable.push_back(origin_of(*table));
        }
    }
    return runnable;
}

void require_runnable(const family& kernels, backend which) {
    const auto provides = [which](const kernel_table* table) {
        return origin_of(*table) == which && is_runnable(*table);
    };
    if (which != backend::automatic && std::ranges::none_of(kernels.tables, provides)) {
        fail(("hashlanes: this algorithm has no " + std::string{name_of(which)} +
              " backend on this CPU")
                 .c_str());
    }
}

} // namespace hashlanes::detail
