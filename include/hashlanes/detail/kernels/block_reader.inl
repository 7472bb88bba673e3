// Reads 64-byte blocks into words, one stream per lane of a `Word`.

// Messages that lie a power of two apart compete for one set of the cache, and reading them in a
// burst takes half as long as MD5's rounds. So where there are more lanes than a set has ways, the
// next blocks are copied aside a few at a time, between the rounds of the current ones.
template <class Word, std::size_t Lanes>
class block_reader {
    static constexpr bool copies = Lanes > 8;

public:
    HASHLANES_INLINE constexpr block_reader(const rows<Lanes>& data, std::size_t size)
        : data_{data}, last_{size - 64} {}

    HASHLANES_INLINE constexpr void load(std::array<Word, 16>& block, std::size_t group,
                                         std::size_t at) {
        if (copies && at != 0) {
            rows<word_lanes<Word>> aside;
            HASHLANES_UNROLL
            for (std::size_t lane = 0; lane < aside.size(); ++lane) {
                aside[lane] = aside_[group * aside.size() + lane].data();
            }
            load_words(block, aside.data(), 0);
        } else {
            load_words(block, &data_[group * word_lanes<Word>], at);
        }
        next_ = at < last_ ? at + 64 : at; // Past the end, the last block is read again.
    }

    // Call it for every `step` below `Steps` before the next blocks are loaded.
    template <std::size_t Steps>
    HASHLANES_INLINE constexpr void read_share(std::size_t step) {
        constexpr std::size_t share = Lanes == 1 ? 0 : (Lanes + Steps - 1) / Steps;
        HASHLANES_UNROLL
        for (std::size_t i = 0; i != share; ++i) {
            if (const std::size_t lane = step * share + i; lane < Lanes) {
                const rows<1> from{data_[lane] + next_};
                if constexpr (copies) {
                    HASHLANES_UNROLL
                    for (std::size_t at = 0; at < 64; at += sizeof(Word)) {
                        store(aside_[lane].data() + at, in_order(Word::load(from[0] + at)));
                    }
                }
                prefetch(from, 512);
            }
        }
    }

private:
    alignas(64) std::array<bytes<64>, copies ? Lanes : 1> aside_;
    const rows<Lanes>& data_;
    std::size_t last_;
    std::size_t next_ = 0;
};
