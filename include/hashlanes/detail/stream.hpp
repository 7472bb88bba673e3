#pragma once

// The one buffering layer: cuts a message that arrives in pieces into whole blocks.

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/dispatch.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

template <class Algorithm>
constexpr void absorb(const Algorithm& alg, const job& blocks) noexcept {
    if (blocks.size == 0) {
        return;
    }
    if constexpr (!std::is_void_v<typename Algorithm::traits::constant_kernel>) {
        if (std::is_constant_evaluated()) {
            return Algorithm::traits::constant_kernel::absorb(&blocks, blocks.size);
        }
    }
    recipe_of(alg).one_stream().absorb(&blocks, blocks.size);
}

// A piece of a message. Its head brings the buffer to `flushed` bytes, which like its body are
// whole blocks. The rest waits in the buffer.
struct cut {
    std::size_t head = 0;
    std::size_t flushed = 0;
    std::size_t body = 0;
};

template <class Algorithm>
class stream {
    using traits = typename Algorithm::traits;

public:
    constexpr explicit stream(const Algorithm& alg) noexcept : algorithm_{alg} {}

    constexpr stream(const stream&) = default;
    constexpr stream& operator=(const stream&) = default;

    constexpr ~stream() {
        if constexpr (traits::keyed) {
            wipe(state_);
            wipe(buffer_);
        }
    }

    constexpr void reset() noexcept {
        absorbed_ = 0;
        buffered_ = 0;
    }

    [[nodiscard]] constexpr const Algorithm& algorithm() const noexcept { return algorithm_; }
    [[nodiscard]] constexpr std::uint64_t size() const noexcept { return absorbed_ + buffered_; }
    [[nodiscard]] constexpr std::size_t buffered() const noexcept { return buffered_; }

    constexpr void update(std::span<const std::byte> piece) {
        if (fits(piece.size())) {
            keep(piece);
        } else {
            absorb_and_keep(piece);
        }
    }

    [[nodiscard]] constexpr job finish_job(const std::byte* nonce, std::byte* out) const noexcept {
        return {state_at(absorbed_), context(), buffer_.data(), buffered_, absorbed_, nonce, out};
    }

    // Takes up where a `finish_job` with less than a block left off.
    void resume(const job& progress) noexcept {
        reset();
        absorbed_ = progress.offset;
        copy_bytes<std::byte>({progress.state, recipe_of(algorithm_).kernels->shape.state_size},
                              state_.data());
        keep({progress.data, progress.size});
    }

    // Lets a batch call keep a number for each distinct hasher without allocating.
    [[nodiscard]] constexpr std::uint64_t& note() noexcept { return note_; }

    // The steps of `update`, in order, for callers that run the jobs of many streams together.

    [[nodiscard]] constexpr cut cut_for(std::size_t size) const noexcept {
        if (fits(size)) {
            return {};
        }
        const std::size_t block = algorithm_.block_size();
        const std::size_t to_block_end = (block - buffered_ % block) % block;
        const std::size_t blocks = (size - to_block_end) / block * block;
        const std::size_t filled = buffered_ + to_block_end;
        if (buffered_ != 0 && blocks <= buffer_.size() - filled) { // One call does for both.
            return {to_block_end + blocks, filled + blocks, 0};
        }
        return {to_block_end, filled, blocks};
    }

    constexpr void top_up(std::span<const std::byte> piece, cut at) noexcept {
        copy_bytes(piece.first(at.head), buffer_.data() + buffered_);
    }

    [[nodiscard]] constexpr job head_job(cut at) noexcept {
        return absorb_job(buffer_.data(), at.flushed, absorbed_);
    }

    [[nodiscard]] constexpr job body_job(std::span<const std::byte> piece, cut at) noexcept {
        return absorb_job(piece.data() + at.head, at.body, absorbed_ + at.flushed);
    }

    constexpr void keep_rest(std::span<const std::byte> piece, cut at) noexcept {
        absorbed_ += at.flushed + at.body;
        buffered_ = at.flushed == 0 ? buffered_ : 0;
        keep(piece.subspan(at.head + at.body));
    }

private:
    constexpr void absorb_and_keep(std::span<const std::byte> piece) noexcept {
        const cut at = cut_for(piece.size());
        top_up(piece, at);
        absorb(algorithm_, head_job(at));
        absorb(algorithm_, body_job(piece, at));
        keep_rest(piece, at);
    }

    constexpr void keep(std::span<const std::byte> piece) noexcept {
        const std::size_t at = buffered_;
        buffered_ += piece.size();
        copy_bytes(piece, buffer_.data() + at);
    }

    constexpr job absorb_job(const std::byte* data, std::size_t size,
                             std::uint64_t offset) noexcept {
        return {state_at(offset), context(), data, size, offset, nullptr, state_.data()};
    }

    [[nodiscard]] constexpr bool fits(std::size_t size) const noexcept {
        return size < buffer_.size() - buffered_;
    }

    [[nodiscard]] constexpr const std::byte* context() const noexcept {
        return recipe_of(algorithm_).context;
    }

    // The first blocks start from the algorithm's own copy, which spares a short message another.
    [[nodiscard]] constexpr const std::byte* state_at(std::uint64_t offset) const noexcept {
        return offset == 0 ? recipe_of(algorithm_).initial_state : state_.data();
    }

    std::uint64_t absorbed_ = 0;
    std::size_t buffered_ = 0;
    std::uint64_t note_ = 0;
    bytes<traits::max_state_size> state_{};
    bytes<traits::buffer_size> buffer_{};
    Algorithm algorithm_;
};

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
