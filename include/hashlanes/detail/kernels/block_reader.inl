// Reads blocks of 16 words into a schedule, one stream per lane of a `Word`.

// The words W[t] of several groups of lanes.
template <class Word, std::size_t Groups, std::size_t Count>
using message_schedule = std::array<std::array<Word, Groups>, Count>;

// Reading all blocks in a burst holds up the rounds, most of all where messages lie a power of two
// apart and compete for one set of the cache. So a reader that `ReadsAhead` works on the next
// blocks between the rounds of the current ones: it gathers them into slices, and then transposes
// those. Any other reader only prefetches.
template <class Word, std::size_t Groups, bool BigEndian, bool ReadsAhead>
class block_reader {
    static constexpr std::size_t lanes = Groups * word_lanes<Word>;
    static constexpr std::size_t block_size = 16 * word_size<Word>;
    static constexpr std::size_t block_slices = block_size / 16;
    static constexpr std::size_t slice_words = 16 / word_size<Word>;
    using words = std::array<Word, Groups>;

public:
    HASHLANES_INLINE constexpr block_reader(const rows<lanes>& data, std::size_t size, bool goes_on)
        : data_{data}, size_{size}, goes_on_{goes_on} {}

    // Makes sure that `current` holds the blocks at `at`. The following ones will go to `next`.
    HASHLANES_INLINE constexpr void load(words* current, words* next, std::size_t at) {
        for (std::size_t group = 0; group < Groups && (at == 0 || !ReadsAhead); ++group) {
            HASHLANES_UNROLL
            for (std::size_t first = 0; first < 16; first += 8) {
                std::array<Word, 8> part;
                load_words(part, &data_[group * word_lanes<Word>], at + first * word_size<Word>);
                put(current + first, group, part);
            }
        }
        next_ = next;
        at_ = at;
    }

    // The rounds call this for every `step` below `Steps`, and then `transpose` likewise.
    template <std::size_t Steps>
    HASHLANES_INLINE constexpr void gather([[maybe_unused]] std::size_t step) {
        if constexpr (lanes > 1) {
            if (!goes_on_ && !has_next()) {
                return;
            }
            constexpr std::size_t parts = Groups * slice_words;
            constexpr std::size_t share = (parts + Steps - 1) / Steps;
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < share; ++i) {
                if (const std::size_t part = step * share + i; part < parts) {
                    gather_part(part);
                }
            }
        }
    }

    template <std::size_t Steps>
    HASHLANES_INLINE constexpr void transpose([[maybe_unused]] std::size_t step) {
        if constexpr (ReadsAhead) {
            constexpr std::size_t share = block_slices / Steps;
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < share * Groups; ++i) {
                if (has_next()) {
                    transpose_slice(step * share + i / Groups, i % Groups);
                }
            }
        }
    }

private:
    [[nodiscard]] HASHLANES_INLINE constexpr bool has_next() const {
        return at_ + block_size < size_;
    }

    template <std::size_t Count>
    HASHLANES_INLINE static constexpr void put(words* to, std::size_t group,
                                               const std::array<Word, Count>& part) {
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < Count; ++i) {
            to[i][group] = BigEndian ? swap_bytes(part[i]) : part[i];
        }
    }

    // A part is as many lanes as a vector has slices. Each of its cache lines is read just once.
    HASHLANES_INLINE void gather_part(std::size_t part) {
        constexpr std::size_t count = word_lanes<Word> / slice_words;
        rows<count> from;
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < count; ++i) {
            from[i] = data_[part * count + i] + at_;
        }
        if constexpr (ReadsAhead) {
            if (has_next()) {
                HASHLANES_UNROLL
                for (std::size_t slice = 0; slice < block_slices; slice += 2) {
                    load_slices(gathered_[slice][part], gathered_[slice + 1][part], from.data(),
                                block_size + 16 * slice);
                }
            }
        }
        // Also at the last block, since most streams go on in the next call.
        HASHLANES_UNROLL
        for (std::size_t line = 0; line < block_size; line += 64) {
            prefetch(from, 512 + line);
        }
    }

    HASHLANES_INLINE void transpose_slice(std::size_t slice, std::size_t group) {
        std::array<Word, slice_words> part;
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < slice_words; ++i) {
            part[i] = gathered_[slice][group * slice_words + i];
        }
        put(next_ + slice * slice_words, group, transposed(part));
    }

    std::array<std::array<Word, Groups * slice_words>, ReadsAhead ? block_slices : 0> gathered_;
    const rows<lanes>& data_;
    std::size_t size_;
    bool goes_on_;
    std::size_t at_ = 0;
    words* next_ = nullptr;
};
