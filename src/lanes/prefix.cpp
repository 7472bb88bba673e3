// Messages that continue a common prefix. Where it ends within a block, each message completes a
// copy of that block, and goes on from there in its own memory.

#include <hashlanes/detail/batch.hpp>
#include <hashlanes/detail/bytes.hpp>

#include <algorithm>
#include <array>

namespace hashlanes::detail {
namespace {

class joined_blocks {
public:
    joined_blocks(const recipe& how, const job& tail, std::size_t block_size, std::size_t count)
        : how_{how}, tail_{tail}, block_size_{block_size}, count_{count} {
        for (std::size_t i = 0; i < count; ++i) {
            copy_bytes<std::byte>({tail.data, tail.size}, blocks_[i].data());
        }
    }

    joined_blocks(const joined_blocks&) = delete;
    joined_blocks& operator=(const joined_blocks&) = delete;

    ~joined_blocks() {
        if (how_.kernels->shape.keyed) {
            wipe(std::as_writable_bytes(std::span{blocks_}.first(count_)));
            wipe(std::span{states_}.first(count_ * how_.kernels->shape.state_size));
        }
    }

    void finish(std::span<const row> rows) {
        std::array<job, max_lanes> heads;
        std::array<job, max_lanes> rests;
        extent head_sizes;
        extent rest_sizes;
        for (const row& next : rows) {
            const std::size_t taken = std::min(next.size, block_size_ - tail_.size);
            std::byte* const block = blocks_[rest_sizes.count].data();
            copy_bytes<std::byte>({next.data, taken}, block + tail_.size);
            job& rest = rests[rest_sizes.count];
            rest = {tail_.state,  tail_.context, block,   tail_.size + taken,
                    tail_.offset, next.nonce,    next.out};
            if (rest.size == block_size_) {
                std::byte* const state =
                    &states_[head_sizes.count * how_.kernels->shape.state_size];
                heads[head_sizes.count] = {tail_.state,  tail_.context, block, block_size_,
                                           tail_.offset, nullptr,       state};
                head_sizes.add(block_size_);
                rest = {state,
                        tail_.context,
                        next.data + taken,
                        next.size - taken,
                        tail_.offset + block_size_,
                        next.nonce,
                        next.out};
            }
            rest_sizes.add(rest.size);
        }
        run_jobs(how_, phase::absorb, head_sizes, [&heads](std::size_t i) { return heads[i]; });
        run_jobs(how_, phase::finish, rest_sizes, [&rests](std::size_t i) { return rests[i]; });
    }

private:
    const recipe& how_;
    const job& tail_;
    std::size_t block_size_;
    std::size_t count_;
    std::array<bytes<max_block_size>, max_lanes> blocks_;
    bytes<max_lanes * max_state_size> states_;
};

} // namespace

void continue_with_rows(const recipe& how, const job& prefix, std::size_t block_size,
                        const extent& sizes, item_source<row> rows) noexcept {
    if (sizes.count == 0) {
        return;
    }
    bytes<max_state_size> state;
    const job tail = absorb_whole_blocks(how, prefix, block_size, state.data());
    if (tail.size == 0) {
        const common_start start{tail.state, tail.context, tail.offset};
        schedule({how.kernels, how.pinned, phase::finish, sizes}, start, rows);
    } else {
        const std::size_t lanes =
            batch_kernel(*how.kernels, how.pinned, sizes.count, sizes.mean()).lanes;
        const std::size_t at_once = std::min(max_lanes / lanes * lanes, sizes.count);
        joined_blocks joined{how, tail, block_size, at_once};
        std::array<row, max_lanes> window;
        for (std::size_t first = 0; first < sizes.count; first += at_once) {
            const std::size_t count = std::min(at_once, sizes.count - first);
            rows.describe(rows.items, first, count, window.data(), 1);
            joined.finish({window.data(), count});
        }
    }
    if (how.kernels->shape.keyed) {
        wipe(state);
    }
}

} // namespace hashlanes::detail
