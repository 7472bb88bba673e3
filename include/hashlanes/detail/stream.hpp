#pragma once

// The one buffering layer: cuts a message that arrives in pieces into whole blocks.

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/dispatch.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace hashlanes::detail {

// A piece of a message. Its head completes the buffered block, its body is whole blocks, and the
// rest waits in the buffer.
struct cut {
    std::size_t head;
    std::size_t body;
};

template <class Algorithm>
class stream {
    using traits = typename Algorithm::traits;

public:
    constexpr explicit stream(const Algorithm& alg) noexcept : algorithm_{alg} { reset(); }

    constexpr stream(const stream&) = default;
    constexpr stream& operator=(const stream&) = default;

    constexpr ~stream() {
        if constexpr (traits::keyed) {
            wipe(state_);
            wipe(buffer_);
        }
    }

    constexpr void reset() noexcept {
        copy_bytes(setup_of(algorithm_).first(state_size()), state_.data());
        absorbed_ = 0;
        buffered_ = 0;
    }

    [[nodiscard]] constexpr const Algorithm& algorithm() const noexcept { return algorithm_; }
    [[nodiscard]] constexpr std::uint64_t size() const noexcept { return absorbed_ + buffered_; }

    constexpr void update(std::span<const std::byte> piece) {
        if (piece.size() < algorithm_.block_size() - buffered_) {
            keep(piece);
        } else {
            absorb_and_keep(piece);
        }
    }

    [[nodiscard]] constexpr job finish_job(const std::byte* nonce, std::byte* out) const noexcept {
        return {state_.data(), context(), buffer_.data(), buffered_, absorbed_, nonce, out};
    }

    // The steps of `update`, in order, for callers that run the jobs of many streams together.

    [[nodiscard]] constexpr cut cut_for(std::size_t size) const noexcept {
        const std::size_t block = algorithm_.block_size();
        const std::size_t head = buffered_ == 0 ? 0 : block - buffered_;
        return size < head ? cut{0, 0} : cut{head, (size - head) / block * block};
    }

    constexpr void top_up(std::span<const std::byte> piece, cut at) noexcept {
        copy_bytes(piece.first(at.head), buffer_.data() + buffered_);
    }

    [[nodiscard]] constexpr job head_job(cut at) noexcept {
        return absorb_job(buffer_.data(), head_block_size(at), absorbed_);
    }

    [[nodiscard]] constexpr job body_job(std::span<const std::byte> piece, cut at) noexcept {
        return absorb_job(piece.data() + at.head, at.body, absorbed_ + head_block_size(at));
    }

    constexpr void keep_rest(std::span<const std::byte> piece, cut at) noexcept {
        absorbed_ += head_block_size(at) + at.body;
        buffered_ = at.head == 0 ? buffered_ : 0;
        keep(piece.subspan(at.head + at.body));
    }

private:
    constexpr void absorb_and_keep(std::span<const std::byte> piece) noexcept {
        const cut at = cut_for(piece.size());
        top_up(piece, at);
        absorb(head_job(at));
        absorb(body_job(piece, at));
        keep_rest(piece, at);
    }

    constexpr void absorb(const job& blocks) noexcept {
        if (blocks.size == 0) {
            return;
        }
        if constexpr (!std::is_void_v<typename traits::constant_kernel>) {
            if (std::is_constant_evaluated()) {
                return traits::constant_kernel::absorb(&blocks, blocks.size);
            }
        }
        recipe_of(algorithm_).kernel_for(1).absorb(&blocks, blocks.size);
    }

    constexpr void keep(std::span<const std::byte> piece) noexcept {
        const std::size_t at = buffered_;
        buffered_ += piece.size();
        copy_bytes(piece, buffer_.data() + at);
    }

    constexpr job absorb_job(const std::byte* data, std::size_t size,
                             std::uint64_t offset) noexcept {
        return {state_.data(), context(), data, size, offset, nullptr, state_.data()};
    }

    [[nodiscard]] constexpr std::size_t head_block_size(cut at) const noexcept {
        return at.head == 0 ? 0 : algorithm_.block_size();
    }

    [[nodiscard]] constexpr const std::byte* context() const noexcept {
        return recipe_of(algorithm_).context;
    }

    [[nodiscard]] constexpr std::size_t state_size() const noexcept {
        if constexpr (std::is_void_v<typename traits::constant_kernel>) {
            return recipe_of(algorithm_).kernels->shape.state_size;
        } else {
            return traits::max_state_size;
        }
    }

    std::uint64_t absorbed_ = 0;
    std::size_t buffered_ = 0;
    bytes<traits::max_state_size> state_{};
    bytes<traits::max_block_size> buffer_{};
    Algorithm algorithm_;
};

} // namespace hashlanes::detail
