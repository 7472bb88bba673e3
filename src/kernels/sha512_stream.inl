// A compressor for one stream of SHA-512. A block's schedule does not depend on the state, so the
// lanes of `V` work out those of several blocks at once, and leave the integers only the rounds.

template <class V>
class sha512_scheduled_ahead : public md_words<sha512_rounds, std::uint64_t> {
    using words = long_words<V>;
    static constexpr std::size_t block_size = md_block_size<rounds>;
    static constexpr std::size_t ahead = word_lanes<words>;

public:
    template <class Jobs>
    HASHLANES_INLINE explicit sha512_scheduled_ahead(Jobs jobs) : md_words{jobs} {}

    HASHLANES_NOINLINE void compress(const rows<1>& data, std::size_t size, bool) {
        std::size_t at = 0;
        for (; size - at >= ahead * block_size; at += ahead * block_size) {
            std::array<bytes<sizeof(V)>, rounds::schedule_words> w_plus_k;
            schedule(w_plus_k.data(), data[0] + at);
            for (std::size_t block = 0; block < ahead; ++block) {
                auto working = state_[0];
                const std::size_t lane = block % V::slices * 2 + block / V::slices;
                for (std::size_t t = 0; t < w_plus_k.size(); t = opaque(t + 8)) {
                    eight_rounds(working, &w_plus_k[t], 8 * lane);
                }
                HASHLANES_UNROLL
                for (std::size_t i = 0; i < working.size(); ++i) {
                    state_[0][i] = opaque(state_[0][i] + working[i]);
                }
            }
        }
        if (at < size) {
            md_words::compress({data[0] + at}, size - at, false);
        }
    }

private:
    HASHLANES_INLINE static void schedule(bytes<sizeof(V)>* w_plus_k, const std::byte* data) {
        rows<ahead> blocks;
        HASHLANES_UNROLL
        for (std::size_t block = 0; block < ahead; ++block) {
            blocks[block] = data + block * block_size;
        }
        std::array<words, 16> first;
        load_words(first, blocks.data(), 0);
        message_schedule<words, 1, rounds::schedule_words> w;
        HASHLANES_UNROLL
        for (std::size_t t = 0; t < first.size(); ++t) {
            w[t][0] = swap_bytes(first[t]);
        }
        for (std::size_t t = 0; t < w.size(); ++t) {
            if (t + 16 < w.size()) {
                rounds::extend(&w[t]);
            }
            store(w_plus_k[t].data(), (w[t][0] + words{rounds::constants[t]}).bits);
        }
    }

    template <std::size_t Turn = 0>
    HASHLANES_INLINE static void eight_rounds(std::array<std::uint64_t, 8>& state,
                                              const bytes<sizeof(V)>* w_plus_k,
                                              std::size_t offset) {
        rounds::round<Turn>(state, load_little<std::uint64_t>(w_plus_k[Turn].data() + offset));
        if constexpr (Turn < 7) {
            eight_rounds<Turn + 1>(state, w_plus_k, offset);
        }
    }
};

template <class V>
using sha512_stream = md_kernel<sha512_scheduled_ahead<V>>;
