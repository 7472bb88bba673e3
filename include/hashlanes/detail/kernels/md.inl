// What MD5, SHA-1 and SHA-256 share: 64-byte blocks, and padding that ends in the length.
// A state is little-endian words, padded to whole slices.

#include <hashlanes/detail/kernels/block_reader.inl>

template <class Rounds>
inline constexpr std::size_t md_state_words = (Rounds::initial.size() + 3) / 4 * 4;

// A compressor with one word of each stream per lane of a `Word`. Several groups of lanes take
// turns step by step, so that one runs while another waits for a result.
template <class Rounds, class Word, std::size_t Groups = 1>
class md_words {
public:
    using rounds = Rounds;
    static constexpr std::size_t lanes = Groups * word_lanes<Word>;

    HASHLANES_INLINE constexpr explicit md_words(const rows<lanes>& from) {
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            load_words(state_[group], &from[group * word_lanes<Word>], 0);
        }
    }

    HASHLANES_NOINLINE constexpr void compress(const rows<lanes>& data, std::size_t size) {
        auto state = state_;
        block_reader<Word, lanes> reader{data, size};
        for (std::size_t at = 0; at < size; at += 64) {
            word_groups<Word, Groups, 16> block;
            for (std::size_t group = 0; group < Groups; ++group) {
                reader.load(block[group], group, at);
                if constexpr (Rounds::big_endian) {
                    swap_all(block[group]);
                }
            }
            // The block stays in memory; given the chance, compilers spill the state for it.
            auto& schedule = in_memory(block);
            auto working = state;
            Rounds::compress(working, schedule, reader);
            HASHLANES_UNROLL
            for (std::size_t group = 0; group < Groups; ++group) {
                HASHLANES_UNROLL
                for (std::size_t i = 0; i < Rounds::initial.size(); ++i) {
                    state[group][i] = state[group][i] + working[group][i];
                }
            }
        }
        state_ = state;
    }

    template <bool BigEndian>
    HASHLANES_INLINE constexpr void save(const std::array<std::byte*, lanes>& to) {
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            auto words = state_[group];
            if constexpr (BigEndian) {
                swap_all(words);
            }
            store_words(words, &to[group * word_lanes<Word>], 0);
        }
    }

private:
    template <std::size_t Count>
    HASHLANES_INLINE static constexpr void swap_all(std::array<Word, Count>& words) {
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < Count; ++i) {
            words[i] = swap_bytes(words[i]);
        }
    }

    word_groups<Word, Groups, md_state_words<Rounds>> state_;
};

template <class Compressor>
class md_kernel {
    using rounds = typename Compressor::rounds;
    static constexpr std::size_t digest_size = 4 * rounds::initial.size();

public:
    static constexpr std::size_t lanes = Compressor::lanes;
    static constexpr geometry shape{64, 4 * md_state_words<rounds>, sizeof(std::uint64_t)};
    static constexpr std::size_t setup_size = shape.state_size;

    static consteval bytes<setup_size> initial_setup() {
        bytes<setup_size> setup{};
        for (std::size_t i = 0; i < rounds::initial.size(); ++i) {
            store_little(setup.data() + 4 * i, rounds::initial[i]);
        }
        return setup;
    }

    static constexpr void absorb(const job* jobs, std::size_t size) {
        Compressor streams{each<lanes>(jobs, &job::state)};
        streams.compress(each<lanes>(jobs, &job::data), size);
        streams.template save<false>(each<lanes>(jobs, &job::out));
    }

    static constexpr void finish(const job* jobs) {
        // Every lane pads to the same size. Where the length does not fit into a lane's last block,
        // all lanes take two blocks from their buffers.
        const std::size_t padded_size = (jobs[0].size + shape.slack) / 64 * 64 + 64;
        std::size_t whole = padded_size - 64;
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            whole = jobs[lane].size < whole ? padded_size - 128 : whole;
        }

        // Messages of one length that fill their blocks, as the nodes of a tree do, share one tail.
        bool alike = true;
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            alike = alike && jobs[lane].size == whole && jobs[lane].offset == jobs[0].offset;
        }
        alignas(64) std::array<bytes<128>, lanes> buffers;
        rows<lanes> tails;
        tails.fill(buffers[0].data());
        for (std::size_t lane = 0; lane < (alike ? 1 : lanes); ++lane) {
            if (padded_size - whole == 64) {
                pad<64>(buffers[lane].data(), jobs[lane], whole);
            } else {
                pad<128>(buffers[lane].data(), jobs[lane], whole);
            }
            tails[lane] = buffers[lane].data();
        }

        Compressor streams{each<lanes>(jobs, &job::state)};
        const rows<lanes> data = each<lanes>(jobs, &job::data);
        if constexpr (lanes == 1) {
            if (whole != 0) {
                streams.compress(data, whole);
            }
            streams.compress(tails, padded_size - whole);
        } else { // A loop, since a second copy of the rounds makes compilers spill.
            for (int part = whole != 0 ? 0 : 1; part < 2; part = opaque(part + 1)) {
                streams.compress(part == 0 ? data : tails, part == 0 ? whole : padded_size - whole);
            }
        }

        if constexpr (digest_size == shape.state_size) {
            streams.template save<rounds::big_endian>(each<lanes>(jobs, &job::out));
        } else {
            std::array<std::byte*, lanes> staging;
            HASHLANES_UNROLL
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                staging[lane] = buffers[lane].data();
            }
            streams.template save<rounds::big_endian>(staging);
            HASHLANES_UNROLL
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                copy_bytes<std::byte>({staging[lane], digest_size}, jobs[lane].out);
            }
        }
    }

private:
    template <std::size_t Size>
    HASHLANES_INLINE static constexpr void pad(std::byte* to, const job& stream, std::size_t from) {
        copy_padded<Size, 0x80>(to, stream.data + from, stream.size - from);
        std::uint64_t bits = (stream.offset + stream.size) * 8;
        if constexpr (rounds::big_endian) {
            bits = std::uint64_t{swap_bytes(static_cast<std::uint32_t>(bits))} << 32 |
                   swap_bytes(static_cast<std::uint32_t>(bits >> 32));
        }
        std::byte* const last_slice = to + Size - 16;
        store(last_slice, v128::load(last_slice) ^ v128::from_halves(0, bits));
    }
};
