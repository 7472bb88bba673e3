#pragma once

// Turns lists of kernel classes into the table of a `family`.

#include "cpu/features.hpp"

#include <hashlanes/detail/dispatch.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <string_view>
#include <type_traits>

namespace hashlanes::detail {

template <backend Origin, class Kernel>
class entry_points {
    static_assert(Kernel::lanes <= max_lanes && std::has_single_bit(Kernel::shape.block_size) &&
                  std::max(Kernel::lanes, queue_depth) * Kernel::shape.state_size <=
                      max_lanes_state);

    static constexpr bool predates_avx = Origin >= backend::sse2 && Origin < backend::avx2;

    static void prepare() {
        if constexpr (predates_avx) {
            cpu::clear_upper_halves();
        }
    }

    static void absorb(const job* jobs, std::size_t size) {
        prepare();
        Kernel::absorb(jobs, size);
    }

    static void finish(const job* jobs) {
        prepare();
        Kernel::finish(jobs);
    }

    template <class Jobs>
    static void finish_all(Jobs jobs, std::size_t count) {
        prepare();
        if constexpr (requires { Kernel::finish_all(jobs, count); }) {
            Kernel::finish_all(jobs, count);
        } else {
            for (std::size_t first = 0; first < count; first += Kernel::lanes) {
                Kernel::finish(jobs + first);
            }
        }
    }

public:
    static consteval kernel entry() {
        kernel made{Origin, Kernel::lanes, &absorb, nullptr, &finish_all, &finish_all, nullptr};
        if constexpr (Kernel::lanes == 1 && predates_avx) {
            made.finish = &finish;
        } else if constexpr (Kernel::lanes == 1) {
            made.finish = &Kernel::finish;
        }
        if constexpr (requires { Kernel::expand(nullptr, nullptr); }) {
            made.expand = &Kernel::expand;
        }
        return made;
    }
};

// One backend's kernels for one algorithm, the narrowest first.
template <backend Origin, class... Kernels>
struct kernel_list {
    static constexpr std::size_t size = sizeof...(Kernels);

    template <template <class> class As>
    static consteval void append(kernel*& to) {
        ((*to++ = entry_points<Origin, As<Kernels>>::entry()), ...);
    }
};

// All kernels of an algorithm. A family holds them as they are, or each wrapped in an `As`.
template <class Portable, class... Lists>
class kernel_set {
    static_assert((1 + ... + Lists::size) <= max_family_size);

    template <template <class> class As>
    static consteval auto entries() {
        std::array<kernel, (1 + ... + Lists::size)> all{};
        kernel* next = all.data();
        kernel_list<backend::portable, Portable>::template append<As>(next);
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
        return {name, As<Portable>::shape, storage<As>::table, &storage<As>::cache};
    }
};

} // namespace hashlanes::detail
