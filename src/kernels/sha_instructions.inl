// A compressor for md_kernel on the CPU's SHA instructions. One stream waits on their latency, so
// several take turns, four rounds at a time.

template <class Rounds, class Unit, std::size_t Lanes>
class sha_instructions {
    static constexpr std::size_t quads = std::is_same_v<Rounds, sha1_rounds> ? 20 : 16;

public:
    using rounds = Rounds;
    static constexpr std::size_t lanes = Lanes;

    HASHLANES_INLINE explicit sha_instructions(const rows<lanes>& from) {
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            units_[lane] = Unit::from_words(load_each_pair<v128>(&from[lane], 0));
        }
    }

    HASHLANES_INLINE void compress(const rows<lanes>& data, std::size_t size) {
        for (std::size_t at = 0; at < size; at += 64) {
            const std::array<Unit, lanes> before = units_;
            rings schedule;
            std::array<v128, lanes> newest;
            quads_from<0>(schedule, newest, in_memory(Rounds::constants).data(), data, at);
            HASHLANES_UNROLL
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                units_[lane].add(before[lane]);
            }
        }
    }

    template <bool BigEndian>
    HASHLANES_INLINE void save(const std::array<std::byte*, lanes>& to) {
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const vector_pair<v128> words = units_[lane].to_words();
            store(to[lane], BigEndian ? swap_bytes(words.first) : words.first);
            store(to[lane] + 16, BigEndian ? swap_bytes(words.second) : words.second);
        }
    }

private:
    using rings = std::array<std::array<v128, 4>, lanes>;

    // The schedule is a ring of four quads a stream. Beyond two streams only the newest quad fits
    // into the registers, and compilers choose worse what to spill.
    template <std::size_t Quad>
    HASHLANES_INLINE void quads_from(rings& schedule, std::array<v128, lanes>& newest,
                                     const std::uint32_t* k, const rows<lanes>& data,
                                     std::size_t at) {
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            auto& w = schedule[lane];
            if constexpr (Quad < 4) {
                newest[lane] = Unit::message_words(v128::load(data[lane] + at + 16 * Quad));
            } else {
                newest[lane] =
                    Unit::extend(w[Quad % 4], w[(Quad + 1) % 4], w[(Quad + 2) % 4], newest[lane]);
            }
            w[Quad % 4] = newest[lane];
            units_[lane].template four_rounds<Quad>(newest[lane], k);
        }
        if constexpr (Quad + 1 < quads) {
            quads_from<Quad + 1>(lanes > 2 ? in_memory(schedule) : schedule, newest, k, data, at);
        }
    }

    std::array<Unit, lanes> units_;
};

template <std::size_t Lanes>
using sha1_streams = md_kernel<sha_instructions<sha1_rounds, sha1_unit, Lanes>>;

template <std::size_t Lanes>
using sha256_streams = md_kernel<sha_instructions<sha256_rounds, sha256_unit, Lanes>>;
