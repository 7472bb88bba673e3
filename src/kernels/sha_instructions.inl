// A compressor for md_kernel on the CPU's SHA instructions. One stream waits on their latency, so
// several take turns, a step at a time. A step is the rounds that take one vector of the schedule.

template <class Unit, std::size_t Lanes>
class sha_instructions {
public:
    using rounds = typename Unit::rounds;
    static constexpr std::size_t lanes = Lanes;

    template <class Jobs>
    HASHLANES_INLINE explicit sha_instructions(Jobs jobs) {
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            state words;
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < words.size(); ++i) {
                words[i] = v128::load(jobs[lane].state + 16 * i);
            }
            units_[lane] = Unit::from_words(words);
        }
    }

    HASHLANES_INLINE void compress(const rows<lanes>& data, std::size_t size) {
        for (std::size_t at = 0; at < size; at += md_block_size<rounds>) {
            const std::array<Unit, lanes> before = units_;
            rings schedule;
            std::array<v128, lanes> newest;
            steps_from<0>(schedule, newest, in_memory(rounds::constants).data(), data, at);
            HASHLANES_UNROLL
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                units_[lane].add(before[lane]);
            }
        }
    }

    template <bool BigEndian, std::size_t Size>
    HASHLANES_INLINE void save(const std::array<std::byte*, lanes>& to) {
        constexpr const slice_pattern& swapped =
            word_size == 4 ? swapped_words : swapped_long_words;
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const state words = units_[lane].to_words();
            HASHLANES_UNROLL
            for (std::size_t i = 0; 16 * i < Size; ++i) {
                bytes<16> slice;
                store(slice.data(), BigEndian ? shuffle_bytes(words[i], swapped) : words[i]);
                std::memcpy(to[lane] + 16 * i, slice.data(), Size - 16 * i < 16 ? Size % 16 : 16);
            }
        }
    }

private:
    static constexpr std::size_t word_size = sizeof(typename rounds::word);
    static constexpr std::size_t steps = rounds::schedule_words * word_size / 16;
    static constexpr std::size_t ring_size = md_block_size<rounds> / 16;
    using state = std::array<v128, md_state_words<rounds> * word_size / 16>;
    using rings = std::array<std::array<v128, ring_size>, lanes>;

    // The schedule is a ring of one block for each stream. Beyond two streams only the newest
    // vector fits into the registers, and compilers choose worse what to spill.
    template <std::size_t Step>
    HASHLANES_INLINE void steps_from(rings& schedule, std::array<v128, lanes>& newest,
                                     const typename rounds::word* k, const rows<lanes>& data,
                                     std::size_t at) {
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if constexpr (Step < ring_size) {
                newest[lane] = Unit::message_words(v128::load(data[lane] + at + 16 * Step));
            } else {
                newest[lane] = Unit::template extend<Step>(schedule[lane], newest[lane]);
            }
            schedule[lane][Step % ring_size] = newest[lane];
            units_[lane].template step<Step>(newest[lane], k);
        }
        if constexpr (Step + 1 < steps) {
            steps_from<Step + 1>(lanes > 2 ? in_memory(schedule) : schedule, newest, k, data, at);
        }
    }

    std::array<Unit, lanes> units_;
};

template <class Unit, std::size_t Lanes>
using sha_streams = md_kernel<sha_instructions<Unit, Lanes>>;
