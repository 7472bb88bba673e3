// The parts of LeMac and PetitMac that use the key: set-up, and turning a state into a tag.
//
// A state is the history words, which start at zero, then the `keyed_words`. The context is the
// words W, then the round keys of K2 and of K3.

inline constexpr std::size_t chain_rounds = 10;

// The XOR of the specification's G(i * Stride, words[i]). It goes key by key, to load each once.
template <std::size_t Count, std::size_t Stride, class Keys, class V>
HASHLANES_INLINE constexpr V xor_chains(const V* words, const Keys& keys) {
    std::array<aes_state<V>, Count> x;
    V sum = zero<V>();
    HASHLANES_UNROLL
    for (std::size_t k = 0; k < (Count - 1) * Stride + chain_rounds; ++k) {
        const V key = keys[k];
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < Count; ++i) {
            if (k == i * Stride) {
                x[i] = add_key(words[i], key);
            } else if (k > i * Stride && k < i * Stride + chain_rounds) {
                x[i] = aes_round(x[i], key);
            }
            if (k + 1 == i * Stride + chain_rounds) {
                sum = sum ^ settle(aes_round(x[i], zero<V>()));
            }
        }
    }
    return sum;
}

template <class V>
HASHLANES_INLINE constexpr v128 xor_slices(V x) {
    if constexpr (V::slices == 1) {
        return x;
    } else {
        return xor_slices(low_half(x) ^ high_half(x));
    }
}

// `Mac` is a round function on some vector. With one stream there are slices to spare, so
// independent chains run side by side in a `Wide`.
template <class Mac, class Wide>
class aes_mac_keying {
    using V = typename Mac::vector;
    static constexpr std::size_t w_words = Mac::chains + chain_rounds - 1;
    static constexpr std::size_t k2_offset = 16 * w_words;
    static constexpr std::size_t k3_offset = k2_offset + 16 * aes_round_keys;

public:
    static constexpr std::size_t context_size = k3_offset + 16 * aes_round_keys;

    HASHLANES_INLINE static constexpr void expand(const std::byte* key, std::byte* setup) {
        constexpr std::size_t history_words = Mac::state_words - Mac::keyed_words;
        constexpr std::size_t counters = Mac::keyed_words + w_words;
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < history_words; ++i) {
            store(setup + 16 * i, zero<v128>());
        }
        std::byte* const derived = setup + 16 * history_words;
        const round_keys<Wide> keys = expand_aes_key(load_repeated<Wide>(key));

        std::array<std::byte*, 4> schedules{};
        for (std::size_t i = 0; i < schedules.size(); ++i) {
            schedules[i] = derived + 16 * (counters + i % 2 * aes_round_keys);
        }
        std::array<Wide, Wide::slices == 1 ? 2 : 1> k2_and_k3;
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < k2_and_k3.size(); ++i) {
            k2_and_k3[i] = derive(keys, counters + i, 2);
        }

        // Expanding K2 and K3 is a long chain, so the other words are derived between its steps.
        constexpr std::size_t per_round =
            (counters / aes_round_keys / Wide::slices + 1) * Wide::slices;
        HASHLANES_UNROLL
        for (std::size_t round = 0; round < aes_round_keys; ++round) {
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < k2_and_k3.size(); ++i) {
                k2_and_k3[i] = round == 0 ? k2_and_k3[i] : next_round_key(k2_and_k3[i], round - 1);
                store_each(schedules.data() + i, 16 * round, k2_and_k3[i]);
            }
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < per_round; i += Wide::slices) {
                if (const std::size_t word = round * per_round + i; word < counters) {
                    const std::size_t first =
                        word + Wide::slices < counters ? word : counters - Wide::slices;
                    store(derived + 16 * first, derive(keys, first, Wide::slices));
                }
            }
        }
    }

    // The tag before its last encryption.
    template <word_source Source>
    HASHLANES_INLINE static constexpr V sum_up(Mac& mac, V nonce, const std::byte* const* context) {
        const stored_words<V, Source> k2{context, k2_offset};
        if constexpr (V::slices == 1) {
            const V mask = nonce ^ aes_encrypt(k2, nonce);
            return mask ^ sum_chains<Source>(mac.drain(), context);
        } else { // Last, the nonce's rounds overlap with the start of the next messages.
            const V sum = in_order(sum_chains<Source>(mac.drain(), context));
            return sum ^ nonce ^ aes_encrypt(k2, nonce);
        }
    }

    template <word_source Source>
    HASHLANES_INLINE static constexpr V seal(V sum, const std::byte* const* context) {
        return aes_encrypt(stored_words<V, Source>{context, k3_offset}, sum);
    }

private:
    // C(first), C(first + 1), ... in the slices, starting again after `period` of them.
    HASHLANES_INLINE static constexpr Wide derive(const round_keys<Wide>& keys, std::size_t first,
                                                  std::size_t period) {
        std::array<v128, Wide::slices> counters;
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < counters.size(); ++i) {
            counters[i] = v128::from_halves(first + i % period, 0);
        }
        return aes_encrypt(keys, join_slices<Wide>(counters.data()));
    }

    template <word_source Source>
    HASHLANES_INLINE static constexpr V sum_chains(const std::array<V, Mac::chains>& words,
                                                   const std::byte* const* context) {
        constexpr std::size_t abreast = Wide::slices / V::slices;
        constexpr std::size_t wide_chains = abreast > 1 ? Mac::chains / abreast : 0;
        constexpr std::size_t first_narrow = wide_chains * abreast;
        V sum = zero<V>();
        if constexpr (first_narrow < Mac::chains) {
            sum = xor_chains<Mac::chains - first_narrow, 1>(
                &words[first_narrow], stored_words<V, Source>{context, 16 * first_narrow});
        }
        if constexpr (wide_chains > 0) {
            // The key window slides by one word per chain, so a plain wide load lines it up.
            std::array<Wide, wide_chains> joined;
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < wide_chains; ++i) {
                joined[i] = join_slices<Wide>(&words[i * abreast]);
            }
            sum =
                sum ^ xor_slices(xor_chains<wide_chains, abreast>(
                          joined.data(), stored_words<Wide, word_source::consecutive>{context, 0}));
        }
        return sum;
    }
};
