#pragma once

// What kernels cost on each design of CPU. Costs only rank kernels; no digest depends on them.

#include "cpu/features.hpp"

#include <hashlanes/backend.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace hashlanes::detail {

// In cycles, with every lane busy and the data in cache.
struct kernel_cost {
    std::uint8_t lanes;
    float block;  // To advance by 64 bytes.
    float finish; // To hash messages that are shorter than a block.
};

struct backend_costs {
    std::string_view algorithm;
    backend origin;
    std::array<kernel_cost, 5> kernels;
};

struct profile {
    std::span<const backend_costs> rows;

    // Null if the profile leaves the kernel out, which keeps it from being chosen.
    [[nodiscard]] const kernel_cost* find(std::string_view algorithm, backend origin,
                                          std::size_t lanes) const noexcept {
        for (const backend_costs& row : rows) {
            if (row.origin == origin && row.algorithm == algorithm) {
                for (const kernel_cost& cost : row.kernels) {
                    if (cost.lanes == lanes) {
                        return &cost;
                    }
                }
            }
        }
        return nullptr;
    }
};

profile profile_for(cpu::design design) noexcept;

} // namespace hashlanes::detail
