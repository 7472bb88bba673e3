// What MD5, SHA-1 and SHA-2 share: blocks of 16 words, and padding that ends in the length.
// A state is little-endian words, padded to whole slices. The context is the digest size in bytes.

#include <hashlanes/detail/kernels/block_reader.inl>

template <class Rounds>
inline constexpr std::size_t md_state_words = (Rounds::state_words + 3) / 4 * 4;

template <class Rounds>
inline constexpr std::size_t md_block_size = 16 * sizeof(typename Rounds::word);

// A compressor with one word of each stream per lane of a `Word`. Several groups of lanes take
// turns step by step, so that one runs while another waits for a result.
template <class Rounds, class Word, std::size_t Groups = 1>
class md_words {
    using word = typename Rounds::word;

public:
    using rounds = Rounds;
    static constexpr std::size_t lanes = Groups * word_lanes<Word>;

    template <class Jobs>
    HASHLANES_INLINE constexpr explicit md_words(Jobs jobs)
        : goes_on_{jobs[0].size >= md_block_size<Rounds> && !start_alike<Jobs>} {
        const rows<lanes> from = each<lanes>(jobs, &job::state);
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            if constexpr (start_alike<Jobs>) {
                HASHLANES_UNROLL
                for (std::size_t i = 0; i < md_state_words<Rounds>; ++i) {
                    state_[group][i] = Word{load_little<word>(jobs[0].state + i * sizeof(word))};
                }
            } else {
                load_words(state_[group], &from[group * word_lanes<Word>], 0);
            }
        }
    }

    // A `common` block follows the data in every lane. It needs no transposing.
    HASHLANES_INLINE constexpr void compress(const rows<lanes>& data, std::size_t size,
                                             const std::byte* common = nullptr) {
        run(data, size, common != nullptr, common);
    }

    // Writes the first `Size` bytes of each state.
    template <bool BigEndian, std::size_t Size>
    HASHLANES_INLINE constexpr void save(const std::array<std::byte*, lanes>& to) {
        constexpr std::size_t count = Size / sizeof(word);
        constexpr std::size_t at_once = word_lanes<Word> == 1 ? 1 : 16 / sizeof(word);
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            HASHLANES_UNROLL
            for (std::size_t done = 0; done < count; done += at_once) {
                // SHA-1's fifth word goes with three that were written already.
                const std::size_t first = done + at_once > count ? count - at_once : done;
                std::array<Word, at_once> words;
                HASHLANES_UNROLL
                for (std::size_t i = 0; i < at_once; ++i) {
                    const Word next = state_[group][first + i];
                    words[i] = BigEndian ? swap_bytes(next) : next;
                }
                store_words(words, &to[group * word_lanes<Word>], first * sizeof(word));
            }
        }
    }

protected:
    static constexpr bool reads_ahead = lanes > 8 || sizeof(Word) == 64;
    using schedule = message_schedule<Word, Groups, Rounds::schedule_words>;

    // Compresses the block that has been put into the first schedule.
    HASHLANES_INLINE void compress_schedule() {
        static constexpr rows<lanes> no_data{};
        run(no_data, 0, true, nullptr);
    }

    word_groups<Word, Groups, md_state_words<Rounds>> state_;
    // MD5 needs its block to the last step. A SHA is done with its first 16 words early on.
    std::array<schedule, reads_ahead && Rounds::schedule_words == 16 ? 2 : 1> schedules_;

private:
    HASHLANES_NOINLINE constexpr void run(const rows<lanes>& data, std::size_t size, bool one_more,
                                          const std::byte* common) {
        auto state = state_;
        block_reader<Word, Groups, Rounds::big_endian, reads_ahead> reader{data, size, goes_on_};
        const std::size_t end = size + (one_more ? md_block_size<Rounds> : 0);
        for (std::size_t at = 0, turn = 0; at < end; at += md_block_size<Rounds>, ++turn) {
            schedule& current = schedules_[turn % schedules_.size()];
            if (at != size) {
                reader.load(current.data(), schedules_[(turn + 1) % schedules_.size()].data(), at);
            } else if (common != nullptr) {
                repeat_block(current, common);
            }
            auto working = state;
            // The schedule stays in memory; given the chance, compilers spill the state for it.
            Rounds::compress(working, in_memory(current), reader);
            HASHLANES_UNROLL
            for (std::size_t group = 0; group < Groups; ++group) {
                HASHLANES_UNROLL
                for (std::size_t i = 0; i < Rounds::state_words; ++i) {
                    state[group][i] = state[group][i] + working[group][i];
                }
            }
        }
        state_ = state;
    }

    HASHLANES_INLINE static constexpr void repeat_block(schedule& w, const std::byte* block) {
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < 16; ++i) {
            const word stored = load_little<word>(block + i * sizeof(word));
            const Word repeated{Rounds::big_endian ? swap_bytes(stored) : stored};
            HASHLANES_UNROLL
            for (std::size_t group = 0; group < Groups; ++group) {
                w[i][group] = repeated;
            }
        }
    }

    bool goes_on_; // Whether the data is likely to have more behind it.
};

template <class Compressor>
class md_kernel {
    using rounds = typename Compressor::rounds;
    using word = typename rounds::word;
    static constexpr std::size_t block_size = md_block_size<rounds>;
    static constexpr std::size_t full_digest_size = sizeof(word) * rounds::state_words;

public:
    static constexpr std::size_t lanes = Compressor::lanes;
    static constexpr geometry shape{block_size, sizeof(word) * md_state_words<rounds>,
                                    2 * sizeof(word)};
    static constexpr std::size_t setup_size = shape.state_size + 1;

    static consteval bytes<setup_size>
    initial_setup(const std::array<word, rounds::state_words>& initial, std::size_t digest_size) {
        bytes<setup_size> setup{};
        for (std::size_t i = 0; i < initial.size(); ++i) {
            store_little(setup.data() + sizeof(word) * i, initial[i]);
        }
        setup.back() = static_cast<std::byte>(digest_size);
        return setup;
    }

    static constexpr void absorb(const job* jobs, std::size_t size) {
        Compressor streams{jobs};
        streams.compress(each<lanes>(jobs, &job::data), size);
        streams.template save<false, shape.state_size>(each<lanes>(jobs, &job::out));
    }

    template <class Jobs>
    static constexpr void finish(Jobs jobs) {
        // Every lane pads to the same size. Where the length does not fit into a lane's last block,
        // all lanes take two blocks from their buffers.
        const std::size_t padded_size =
            ((jobs[0].size + shape.slack) / block_size + 1) * block_size;
        std::size_t whole = padded_size - block_size;
        const bool alike = share_their_tail(jobs, whole);
        if (!alike && whole != 0) {
            std::size_t shortest = whole;
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                shortest = jobs[lane].size < shortest ? jobs[lane].size : shortest;
            }
            whole = shortest / block_size * block_size;
        }

        if constexpr (requires(Compressor streams) { streams.compress_last(jobs, 0); }) {
            if (!alike && padded_size - whole == block_size) {
                Compressor streams{jobs};
                if (whole != 0) {
                    streams.compress(each<lanes>(jobs, &job::data), whole);
                }
                streams.compress_last(jobs, whole);
                return write_digests(streams, jobs);
            }
        }

        alignas(64) bytes<2 * block_size * lanes> buffers;
        rows<lanes> tails;
        if (alike) {
            pad<block_size>(buffers.data(), jobs[0], whole);
            if constexpr (requires(Compressor streams) { streams.compress(tails, 0, nullptr); }) {
                Compressor streams{jobs};
                streams.compress(each<lanes>(jobs, &job::data), whole, buffers.data());
                return write_digests(streams, jobs);
            }
            tails.fill(buffers.data());
        } else if (padded_size == block_size) { // Apart, since short rows feel each instruction.
            pad_each<block_size>(tails, buffers.data(), jobs, 0);
        } else if (padded_size - whole == block_size) {
            pad_each<block_size>(tails, buffers.data(), jobs, whole);
        } else {
            pad_each<2 * block_size>(tails, buffers.data(), jobs, whole);
        }

        Compressor streams{jobs};
        if constexpr (lanes == 1) {
            if (whole != 0) {
                streams.compress(each<lanes>(jobs, &job::data), whole);
            }
            streams.compress(tails, padded_size - whole);
        } else { // A loop, since a second copy of the rounds makes compilers spill.
            for (int part = whole != 0 ? 0 : 1; part < 2; part = opaque(part + 1)) {
                rows<lanes> data;
                if (part == 0) {
                    data = each<lanes>(jobs, &job::data);
                }
                streams.compress(part == 0 ? data : tails, part == 0 ? whole : padded_size - whole);
            }
        }
        write_digests(streams, jobs);
    }

private:
    // True if all messages have one length and fill their blocks, as the nodes of a tree do.
    template <class Jobs>
    HASHLANES_INLINE static constexpr bool share_their_tail(Jobs jobs, std::size_t whole) {
        if (jobs[0].size != whole) {
            return false;
        }
        std::uint64_t differences = 0;
        HASHLANES_UNROLL
        for (std::size_t lane = 1; lane < lanes; ++lane) {
            differences |= (jobs[lane].size ^ whole) | (jobs[lane].offset ^ jobs[0].offset);
        }
        return differences == 0;
    }

    template <std::size_t Size>
    HASHLANES_INLINE static constexpr void pad(std::byte* to, const job& stream, std::size_t from) {
        const std::uint64_t size = stream.offset + stream.size;
        const std::uint64_t high = swap_bytes(size >> 61);
        const std::uint64_t low = rounds::big_endian ? swap_bytes(8 * size) : 8 * size;
        std::byte* const last = to + Size - 16;
        copy_padded<Size, 0x80>(to, stream.data + from, stream.size - from);
        if constexpr (lanes <= 4) { // The load that follows at once must find a single store.
            store(last, v128::load(last) ^ v128::from_halves(shape.slack == 16 ? high : 0, low));
        } else {
            if constexpr (shape.slack == 16) {
                store_little(last, high);
            }
            store_little(last + 8, low);
        }
    }

    template <std::size_t Size, class Jobs>
    HASHLANES_INLINE static constexpr void pad_each(rows<lanes>& tails, std::byte* buffers,
                                                    Jobs jobs, std::size_t from) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            pad<Size>(buffers + lane * Size, jobs[lane], from);
            tails[lane] = buffers + lane * Size;
        }
    }

    template <class Jobs>
    HASHLANES_INLINE static constexpr void write_digests(Compressor& streams, Jobs jobs) {
        const auto out = each<lanes>(jobs, &job::out);
        if constexpr (sizeof(word) == 8) {
            if (constexpr std::size_t sha384_size = 48;
                jobs[0].context[0] == std::byte{sha384_size}) {
                return streams.template save<rounds::big_endian, sha384_size>(out);
            }
        }
        streams.template save<rounds::big_endian, full_digest_size>(out);
    }
};

template <class Rounds, class Word, std::size_t Groups = 1>
using md_lanes = md_kernel<md_words<Rounds, Word, Groups>>;

#include <hashlanes/detail/kernels/sha2.inl>
