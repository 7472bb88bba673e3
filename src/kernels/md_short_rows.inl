// A compressor for lanes whose vector is as long as a block. It pads a short message with one
// masked load, and transposes the blocks without a detour through memory.

// Entry n is the block of a message of n zeros.
template <bool BigEndian>
alignas(64) constexpr auto md_paddings = [] {
    std::array<bytes<64>, 56> blocks{};
    for (std::size_t n = 0; n < blocks.size(); ++n) {
        const std::uint64_t bits = 8 * n;
        blocks[n][n] = std::byte{0x80};
        store_little(&blocks[n][56], BigEndian ? reverse_bytes(bits) : bits);
    }
    return blocks;
}();

template <class Rounds, std::size_t Groups>
class md_short_rows : public md_words<Rounds, v512, Groups> {
public:
    template <class Jobs>
    HASHLANES_INLINE explicit md_short_rows(Jobs jobs) : md_short_rows::md_words{jobs} {}

    // Pads and compresses what each row has after `from`, which leaves room for the length.
    HASHLANES_INLINE void compress_last(row_jobs jobs, std::size_t from) {
        // The paddings hold the length of the last block. What came before is whole blocks, so the
        // two lengths have no bit in common, and OR adds them.
        const std::uint64_t bits_before = 8 * (jobs[0].offset + from);
        const v512 high{static_cast<std::uint32_t>(bits_before >> 32)};
        const v512 low{static_cast<std::uint32_t>(bits_before)};
        auto& w = this->schedules_[0];
        for (std::size_t group = 0; group < Groups; ++group, jobs = jobs + 16) {
            std::array<std::array<v512, 4>, 4> slices;
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < 4; ++i) {
                const row_jobs four = jobs + 4 * i;
                slices[i] = transposed_slices(padded(four[0], from), padded(four[1], from),
                                              padded(four[2], from), padded(four[3], from));
            }
            HASHLANES_UNROLL
            for (std::size_t at = 0; at < 4; ++at) {
                const std::array<v512, 4> words = transposed(
                    std::array{slices[0][at], slices[1][at], slices[2][at], slices[3][at]});
                HASHLANES_UNROLL
                for (std::size_t i = 0; i < 4; ++i) {
                    w[4 * at + i][group] = Rounds::big_endian ? swap_bytes(words[i]) : words[i];
                }
            }
            w[14][group] = w[14][group] | (Rounds::big_endian ? high : low);
            w[15][group] = w[15][group] | (Rounds::big_endian ? low : high);
        }
        this->compress_schedule();
    }

private:
    HASHLANES_INLINE static v512 padded(const job& stream, std::size_t from) {
        const std::size_t size = stream.size - from;
        return load_over(v512::load(md_paddings<Rounds::big_endian>[size].data()),
                         stream.data + from, size);
    }
};

template <class Rounds, std::size_t Groups = 1>
using md_widest_lanes = md_kernel<md_short_rows<Rounds, Groups>>;
