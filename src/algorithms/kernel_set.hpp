#pragma once

// Turns lists of kernel classes into the table of a `family`.

#include "cpu/features.hpp"

#include <hashlanes/detail/dispatch.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace hashlanes::detail {

namespace portable {
#include "algorithms/kernel_list.inl"
} // namespace portable

// All kernels of an algorithm. A family holds them as they are, or each wrapped in an `As`.
template <class Portable, class... Lists>
class kernel_set {
    static_assert((1 + ... + Lists::size) <= max_family_size);

    template <template <class> class As>
    static consteval auto entries() {
        std::array<kernel, (1 + ... + Lists::size)> all{};
        kernel* next = all.data();
        portable::kernel_list<backend::portable, Portable>::template append<As>(next);
        (Lists::template append<As>(next), ...);
        return all;
    }

    template <template <class> class As>
    struct storage {
        static constexpr auto table = entries<As>();
        static constinit inline kernel_cache cache{};
    };

public:
    template <template <class> class As = std::type_identity_t>
    static consteval family as_family(std::string_view name) noexcept {
        return {name, As<Portable>::shape, storage<As>::table, &storage<As>::cache,
                std::ranges::max(storage<As>::table, {}, &kernel::lanes).lanes > 1};
    }
};

} // namespace hashlanes::detail
