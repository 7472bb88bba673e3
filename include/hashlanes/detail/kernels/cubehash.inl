// CubeHash (Bernstein, 2009). The state is its 128 bytes; the context is `cubehash_parameters`.
//
// A layout holds the halves L and H of the state in registers of its choice. Each swap in a round
// flips one bit of a word's index, which is free wherever that bit selects a register.

struct cubehash_parameters {
    std::uint32_t rounds;
    std::uint32_t block_size;
    std::uint32_t final_rounds;
    std::uint32_t digest_size;

    static constexpr std::size_t stored_size = 16;

    static constexpr cubehash_parameters load(const std::byte* from) {
        return {load_little<std::uint32_t>(from), load_little<std::uint32_t>(from + 4),
                load_little<std::uint32_t>(from + 8), load_little<std::uint32_t>(from + 12)};
    }

    constexpr void store(std::byte* to) const {
        store_little(to, rounds);
        store_little(to + 4, block_size);
        store_little(to + 8, final_rounds);
        store_little(to + 12, digest_size);
    }
};

// Register r of `half`, if word j became word j ^ Bit.
template <std::size_t Bit, class Layout>
HASHLANES_INLINE constexpr auto flipped(const typename Layout::half& half, std::size_t r) {
    constexpr std::size_t words_per_register = 16 / std::tuple_size_v<typename Layout::half>;
    if constexpr (Bit < words_per_register) {
        return Layout::template flip<Bit>(half[r]);
    } else {
        return half[r ^ Bit / words_per_register];
    }
}

// One round, on the registers from `First` to below `End`, `Stride` apart.
template <std::size_t First, std::size_t End, std::size_t Stride, class Layout>
HASHLANES_INLINE constexpr void cubehash_round_on(const Layout& from, Layout& to) {
    typename Layout::half sum;
    typename Layout::half mixed;
    HASHLANES_UNROLL
    for (std::size_t r = First; r < End; r += Stride) {
        sum[r] = in_order(from.high[r] + from.low[r]);
    }
    HASHLANES_UNROLL
    for (std::size_t r = First; r < End; r += Stride) {
        mixed[r] = in_order(rotate_left<7>(flipped<8, Layout>(from.low, r)) ^ sum[r]);
    }
    HASHLANES_UNROLL
    for (std::size_t r = First; r < End; r += Stride) {
        const auto second_sum = in_order(flipped<2, Layout>(sum, r) + mixed[r]);
        to.low[r] = in_order(rotate_left<11>(flipped<4, Layout>(mixed, r)) ^ second_sum);
        if constexpr (sum.size() == 16) {
            to.high[r ^ 1] = second_sum;
        } else {
            to.high[r] = Layout::template flip<1>(second_sum);
        }
    }
}

// With a register to each word, a quarter at a time, which fits into 16 registers. Between its
// first step and its last, a round brings together only the words j, j ^ 2, j ^ 4 and j ^ 6.
template <class Layout>
HASHLANES_INLINE constexpr void cubehash_round(const Layout& from, Layout& to) {
    constexpr std::size_t registers = std::tuple_size_v<typename Layout::half>;
    if constexpr (registers == 16) {
        cubehash_round_on<0, 8, 2>(from, to);
        cubehash_round_on<8, 16, 2>(from, to);
        cubehash_round_on<1, 8, 2>(from, to);
        cubehash_round_on<9, 16, 2>(from, to);
    } else {
        cubehash_round_on<0, registers, 1>(from, to);
    }
}

template <class Layout>
HASHLANES_INLINE constexpr void cubehash_rounds(Layout& state, std::uint32_t count) {
    Layout between;
    for (; count >= 2; count -= 2) {
        if constexpr (Layout::exceeds_registers) { // Compilers would spill more than this stores.
            cubehash_round(in_memory(state), in_memory(between));
            cubehash_round(in_memory(between), in_memory(state));
        } else {
            cubehash_round(state, between);
            cubehash_round(between, state);
        }
    }
    if constexpr (Layout::any_parameters) {
        if (count == 1) {
            cubehash_round(state, between);
            state = between;
        }
    }
}

// One word of each stream per lane of a `Word`, so every flip is free. On plain integers it takes
// any parameters; other layouts take 32-byte blocks and even round counts.
template <class Word>
struct cubehash_words {
    using half = std::array<Word, 16>;
    static constexpr std::size_t lanes = word_lanes<Word>;
    static constexpr bool any_parameters = lanes == 1;
    static constexpr bool exceeds_registers = sizeof(Word) < 64; // AVX-512 rotates in place.

    half low;
    half high;

    HASHLANES_INLINE constexpr void load(const rows<lanes>& from) {
        load_words(low, from.data(), 0);
        load_words(high, from.data(), 64);
    }

    HASHLANES_INLINE constexpr void save(const std::array<std::byte*, lanes>& to) const {
        store_words(low, to.data(), 0);
        store_words(high, to.data(), 64);
    }

    HASHLANES_INLINE constexpr void mix_in(const rows<lanes>& data, std::size_t at) {
        std::array<Word, 8> block;
        load_words(block, data.data(), at);
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < block.size(); ++i) {
            low[i] = low[i] ^ block[i];
        }
    }

    // For blocks of other sizes.
    constexpr void mix_in_bytes(const std::byte* block, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            (i < 64 ? low : high)[i / 4 % 16] ^= std::to_integer<Word>(block[i]) << (i % 4 * 8);
        }
    }

    HASHLANES_INLINE constexpr void set_final_flag() {
        high[15] = high[15] ^ Word { 1U };
    }
};

template <class Layout>
class cubehash_kernel {
    static constexpr std::size_t longest_block = Layout::any_parameters ? 128 : 32;

public:
    static constexpr std::size_t lanes = Layout::lanes;
    static constexpr geometry shape{32, 128};
    static constexpr std::size_t setup_size = shape.state_size + cubehash_parameters::stored_size;

    static constexpr bytes<setup_size> initial_setup(std::uint32_t initial_rounds,
                                                     cubehash_parameters with) {
        Layout state{{with.digest_size, with.block_size, with.rounds}, {}};
        cubehash_rounds(state, initial_rounds);
        bytes<setup_size> setup{};
        state.save({setup.data()});
        with.store(setup.data() + shape.state_size);
        return setup;
    }

    static constexpr void absorb(const job* jobs, std::size_t size) {
        const auto with = cubehash_parameters::load(jobs[0].context);
        Layout state;
        state.load(each<lanes>(jobs, &job::state));
        absorb_blocks(state, each<lanes>(jobs, &job::data), size, with.block_size, with.rounds);
        state.save(each<lanes>(jobs, &job::out));
    }

    template <class Jobs>
    static constexpr void finish(Jobs jobs) {
        const auto with = cubehash_parameters::load(jobs[0].context);
        const std::size_t block_size = Layout::any_parameters ? with.block_size : shape.block_size;
        const std::size_t whole = jobs[0].size / block_size * block_size;
        alignas(64) std::array<bytes<shape.state_size>, lanes> buffers;
        rows<lanes> tails;
        std::array<std::byte*, lanes> staging;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            tails[lane] = staging[lane] = buffers[lane].data();
            copy_padded<longest_block, 0x80>(staging[lane], jobs[lane].data + whole,
                                             jobs[lane].size - whole);
        }

        Layout state;
        state.load(each<lanes>(jobs, &job::state));
        absorb_blocks(state, each<lanes>(jobs, &job::data), whole, block_size, with.rounds);
        absorb_blocks(state, tails, block_size, block_size, with.rounds);
        state.set_final_flag();
        rows<lanes> nothing;
        nothing.fill(empty_block.data());
        absorb_blocks(state, nothing, block_size, block_size, with.final_rounds);

        state.save(staging);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            // Opaque, or g++ copies with REP MOVS, which is slow to start.
            copy_bytes<std::byte>({opaque(staging[lane]), with.digest_size}, jobs[lane].out);
        }
    }

private:
    // Finalization absorbs this, so that the rounds are compiled once.
    static constexpr bytes<longest_block> empty_block{};

    HASHLANES_NOINLINE static constexpr void absorb_blocks(Layout& saved, const rows<lanes>& data,
                                                           std::size_t size, std::size_t block_size,
                                                           std::uint32_t rounds) {
        Layout state = saved;
        for (std::size_t at = 0; at < size; at += block_size) {
            if constexpr (Layout::any_parameters) {
                if (block_size != shape.block_size) {
                    state.mix_in_bytes(data[0] + at, block_size);
                } else {
                    state.mix_in(data, at);
                }
            } else {
                state.mix_in(data, at);
            }
            cubehash_rounds(state, rounds);
        }
        saved = state;
    }
};
