// Reads blocks of 16 words, one stream per lane of a `Word`.

// Messages that lie a power of two apart compete for one set of the cache, and reading them in a
// burst takes half as long as MD5's rounds. So if it `Copies`, the next blocks are copied aside a
// few at a time, between the rounds of the current ones. Otherwise it only prefetches.
template <class Word, std::size_t Lanes, bool Copies>
class block_reader {
    static constexpr std::size_t block_size = 16 * word_size<Word>;

public:
    HASHLANES_INLINE constexpr block_reader(const rows<Lanes>& data, std::size_t size)
        : data_{data}, last_{size - block_size} {}

    // Words `first` to `first + 7` of one group's blocks at `at`.
    HASHLANES_INLINE constexpr void load(std::array<Word, 8>& words, std::size_t group,
                                         std::size_t at, std::size_t first) {
        if (Copies && at != 0) {
            rows<word_lanes<Word>> aside;
            HASHLANES_UNROLL
            for (std::size_t lane = 0; lane < aside.size(); ++lane) {
                aside[lane] = aside_[group * aside.size() + lane].data();
            }
            load_words(words, aside.data(), first * word_size<Word>);
        } else {
            load_words(words, &data_[group * word_lanes<Word>], at + first * word_size<Word>);
        }
        next_ = at + block_size;
    }

    // Call it for every `step` below `Steps` before the next blocks are loaded.
    template <std::size_t Steps>
    HASHLANES_INLINE constexpr void read_share(std::size_t step) {
        constexpr std::size_t share = Lanes == 1 ? 0 : (Lanes + Steps - 1) / Steps;
        if (share == 0 || next_ > last_) {
            return;
        }
        HASHLANES_UNROLL
        for (std::size_t i = 0; i != share; ++i) {
            if (const std::size_t lane = step * share + i; share * Steps == Lanes || lane < Lanes) {
                const rows<1> from{data_[lane] + next_};
                if constexpr (Copies) {
                    HASHLANES_UNROLL
                    for (std::size_t at = 0; at < block_size; at += sizeof(Word)) {
                        store(aside_[lane].data() + at, in_order(Word::load(from[0] + at)));
                    }
                }
                HASHLANES_UNROLL
                for (std::size_t line = 0; line < block_size; line += 64) {
                    prefetch(from, 512 + line);
                }
            }
        }
    }

private:
    alignas(64) std::array<bytes<block_size>, Copies ? Lanes : 1> aside_;
    const rows<Lanes>& data_;
    std::size_t last_;
    std::size_t next_ = SIZE_MAX;
};
