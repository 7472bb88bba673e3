#pragma once

#include <hashlanes/backend.hpp>
#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/dispatch.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

struct no_nonce {};

// The keyed algorithms absorb a block in less time than it takes to load their state, so their
// hashers collect several.
inline constexpr std::size_t long_buffer = 256;

// How to run one value of an algorithm.
struct recipe {
    const family* kernels;
    backend pinned;
    const std::byte* initial_state;
    const std::byte* context;

    [[nodiscard]] const kernel& one_stream() const noexcept {
        return one_stream_kernel(*kernels, pinned);
    }
};

// What the generic calls need of an algorithm. They reach it through the hidden friends, which an
// algorithm may overload for its own type. `Kernel` is the portable one, for constant evaluation.
template <class Kernel, const family& Kernels, std::size_t DigestSize, class Nonce = no_nonce,
          std::size_t BlockSize = Kernel::shape.block_size>
class algorithm_base {
public:
    struct traits {
        using constant_kernel = Kernel;
        using nonce = Nonce;
        static constexpr std::size_t max_digest_size = DigestSize;
        static constexpr std::size_t buffer_size = Kernel::shape.keyed ? long_buffer : BlockSize;
        static constexpr std::size_t max_state_size = Kernel::shape.state_size;
        static constexpr bool keyed = Kernel::shape.keyed;
    };

    [[nodiscard]] static constexpr std::size_t digest_size() noexcept { return DigestSize; }
    [[nodiscard]] static constexpr std::size_t block_size() noexcept { return BlockSize; }

    constexpr algorithm_base(const algorithm_base&) = default;
    constexpr algorithm_base& operator=(const algorithm_base&) = default;

    constexpr ~algorithm_base() {
        if constexpr (traits::keyed) {
            wipe(setup_);
        }
    }

protected:
    // The initial state, then the context.
    using setup = bytes<Kernel::setup_size>;

    constexpr explicit algorithm_base(const setup& fixed) noexcept : setup_{fixed} {}

    // Keys are expanded in place, so that no copy of the schedule is left behind.
    template <std::invocable<std::byte*> Expand>
    constexpr explicit algorithm_base(const Expand& expand) noexcept {
        expand(setup_.data());
    }

    static constexpr void expand_key(const std::byte* key, std::byte* to) noexcept {
        if (std::is_constant_evaluated()) {
            Kernel::expand(key, to);
        } else {
            one_stream_kernel(Kernels, backend::automatic).expand(key, to);
        }
    }

    [[nodiscard]] constexpr recipe own_recipe() const noexcept {
        return {&Kernels, pinned_, setup_.data(), setup_.data() + Kernel::shape.state_size};
    }

private:
    friend constexpr recipe recipe_of(const algorithm_base& self) noexcept {
        return self.own_recipe();
    }
    friend constexpr std::span<const std::byte> setup_of(const algorithm_base& self) noexcept {
        return self.setup_;
    }
    friend constexpr void pin(algorithm_base& self, backend which) noexcept {
        self.pinned_ = which;
    }
    // These two throw if a message may not grow to, or end at, this size.
    friend constexpr void check_growth(const algorithm_base&, std::uint64_t) noexcept {}
    friend constexpr void check_end(const algorithm_base&, std::uint64_t) noexcept {}
    // Whether two values may run in the lanes of one kernel call.
    friend constexpr bool share_lanes(const algorithm_base& a, const algorithm_base& b) noexcept {
        return a.pinned_ == b.pinned_;
    }

    setup setup_;
    backend pinned_ = backend::automatic;
};

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
