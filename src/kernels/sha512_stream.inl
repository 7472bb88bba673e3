// A compressor for one stream of SHA-512. The integer units are busy with the rounds, so vectors
// work out the schedule meanwhile, two words at a time.

class sha512_with_vector_schedule : public md_words<sha512_rounds, std::uint64_t> {
    using pair = long_words<v128>;
    using ring = std::array<pair, 8>;
    using state = std::array<std::uint64_t, 8>;

public:
    template <class Jobs>
    HASHLANES_INLINE explicit sha512_with_vector_schedule(Jobs jobs) : md_words{jobs} {}

    HASHLANES_NOINLINE void compress(const rows<1>& data, std::size_t size) {
        const auto* const k = reinterpret_cast<const std::byte*>(rounds::constants.data());
        for (std::size_t at = 0; at < size; at += md_block_size<rounds>) {
            ring w;
            bytes<md_block_size<rounds>> w_plus_k;
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < w.size(); ++i) {
                w[i] = swap_bytes(pair{v128::load(data[0] + at + 16 * i)});
                store(&w_plus_k[16 * i], add64(w[i].bits, v128::load(k + 16 * i)));
            }
            state working = state_[0];
            for (std::size_t t = 16; t < rounds::schedule_words; t = opaque(t + 16)) {
                sixteen_rounds<true>(working, w, w_plus_k.data(), k + 8 * t);
            }
            sixteen_rounds<false>(working, w, w_plus_k.data(), k);
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < working.size(); ++i) {
                state_[0][i] = opaque(state_[0][i] + working[i]);
            }
        }
    }

private:
    HASHLANES_INLINE static pair middle(pair x, pair y) { return pair{middle64(x.bits, y.bits)}; }

    // Each pair of sums makes way for the pair that is 16 rounds later.
    template <bool Extends, std::size_t I = 0>
    HASHLANES_INLINE static void sixteen_rounds(state& working, ring& w, std::byte* w_plus_k,
                                                const std::byte* k) {
        std::byte* const sums = &in_memory(*w_plus_k);
        rounds::round<2 * I % 8>(working, load_little<std::uint64_t>(sums + 16 * I));
        rounds::round<2 * I % 8 + 1>(working, load_little<std::uint64_t>(sums + 16 * I + 8));
        if constexpr (Extends) {
            w[I] = rounds::next_word(w[I], middle(w[I], w[(I + 1) % 8]),
                                     middle(w[(I + 4) % 8], w[(I + 5) % 8]), w[(I + 7) % 8]);
            store(sums + 16 * I, add64(w[I].bits, v128::load(k + 16 * I)));
        }
        if constexpr (I < 7) {
            sixteen_rounds<Extends, I + 1>(working, w, sums, k);
        }
    }
};

using sha512_stream = md_kernel<sha512_with_vector_schedule>;
