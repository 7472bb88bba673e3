// What LeMac and PetitMac share: key set-up, padding and finalization. One stream per slice.
//
// A state is the history words, which start at zero, then the `keyed_words`. The context is the
// words W, then the round keys of K2 and of K3.

inline constexpr std::size_t aes_round_keys = 11;
inline constexpr std::size_t chain_rounds = 10;

template <class V>
using aes_state = decltype(add_key(V{}, V{}));

template <class V>
using round_keys = std::array<V, aes_round_keys>;

template <class V>
HASHLANES_INLINE constexpr V repeat_slice(v128 slice) {
    const std::array<v128, 4> copies{slice, slice, slice, slice};
    return join_slices<V>(copies.data());
}

template <class V>
HASHLANES_INLINE constexpr round_keys<V> expand_aes_key(V key) {
    constexpr std::uint8_t none = no_byte;
    constexpr slice_pattern rotated_last_column{
        {13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12}};
    constexpr slice_pattern one_column_up{
        {none, none, none, none, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}};
    constexpr slice_pattern two_columns_up{
        {none, none, none, none, none, none, none, none, 0, 1, 2, 3, 4, 5, 6, 7}};
    constexpr std::array<std::uint64_t, 10> round_constants{1, 2, 4, 8, 16, 32, 64, 128, 27, 54};

    round_keys<V> keys;
    keys[0] = key;
    HASHLANES_UNROLL
    for (std::size_t round = 1; round < keys.size(); ++round) {
        const std::uint64_t constant = round_constants[round - 1] * 0x100000001;
        // ShiftRows does nothing to four equal columns, which leaves SubBytes.
        const V mixed = aes_last_round(add_key(shuffle_bytes(key, rotated_last_column), zero<V>()),
                                       repeat_slice<V>(v128::from_halves(constant, constant)));
        key = key ^ shuffle_bytes(key, one_column_up);
        key = opaque(key ^ shuffle_bytes(key, two_columns_up)) ^ mixed;
        keys[round] = key;
    }
    return keys;
}

// Where the words of a context come from: each lane's own, one for all lanes, or consecutive
// words of one stream's.
enum class key_source : std::uint8_t { each_lane, shared, consecutive };

// Loads a word only when it is used, since all of them at once would spill.
template <class V, key_source Source>
struct stored_keys {
    const std::byte* const* context;
    std::size_t first;

    HASHLANES_INLINE constexpr V operator[](std::size_t index) const {
        const std::size_t offset = 16 * (first + index);
        if constexpr (Source == key_source::each_lane) {
            return load_each<V>(context, offset);
        } else if constexpr (Source == key_source::shared) {
            return V::load_repeated(context[0] + offset);
        } else {
            return V::load(context[0] + offset);
        }
    }
};

template <class Keys, class V>
HASHLANES_INLINE constexpr V aes_encrypt(const Keys& keys, V block) {
    aes_state<V> x = add_key(block, keys[0]);
    HASHLANES_UNROLL
    for (std::size_t round = 1; round + 1 < aes_round_keys; ++round) {
        x = aes_round(x, keys[round]);
    }
    return aes_last_round(x, keys[aes_round_keys - 1]);
}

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

template <class V, std::size_t Count>
HASHLANES_INLINE constexpr std::array<V, Count> load_aes_words(const std::byte* const* from) {
    std::array<V, Count> words;
    HASHLANES_UNROLL
    for (std::size_t i = 0; i + 1 < Count; i += 2) {
        const vector_pair<V> pair = load_each_pair<V>(from, 16 * i);
        words[i] = pair.first;
        words[i + 1] = pair.second;
    }
    if constexpr (Count % 2 == 1) {
        words.back() = load_each<V>(from, 16 * (Count - 1));
    }
    return words;
}

// `Mac` is a round function on some vector. With one stream there are slices to spare, so key
// set-up and finalization run their independent chains side by side in a `Wide`.
template <class Mac, std::size_t Groups = 1, class Wide = typename Mac::vector>
class aes_mac_kernel {
    using V = typename Mac::vector;
    static constexpr std::size_t block_size = Mac::block_size;
    // Several blocks a turn, so that shifting the history is mostly a renaming of registers.
    static constexpr std::size_t turn = 4 * block_size;
    static constexpr std::size_t w_words = Mac::chains + chain_rounds - 1;

public:
    static constexpr std::size_t lanes = Groups * V::slices;
    static constexpr geometry shape{block_size, 16 * Mac::state_words, 0, true};
    static constexpr std::size_t setup_size =
        shape.state_size + 16 * (w_words + 2 * aes_round_keys);

    static constexpr void expand(const std::byte* key, std::byte* setup)
        requires(lanes == 1)
    {
        constexpr std::size_t history_words = Mac::state_words - Mac::keyed_words;
        constexpr std::size_t counters = Mac::keyed_words + w_words;
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < history_words; ++i) {
            store(setup + 16 * i, zero<v128>());
        }
        std::byte* const derived = setup + 16 * history_words;
        const round_keys<Wide> keys = expand_aes_key(repeat_slice<Wide>(v128::load(key)));

        // K2 and K3 first: their expansion is the long chain, and the rest fills its gaps.
        std::array<std::byte*, 4> schedules{};
        for (std::size_t i = 0; i < schedules.size(); ++i) {
            schedules[i] = derived + 16 * (counters + i % 2 * aes_round_keys);
        }
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < 2; i += Wide::slices) {
            const round_keys<Wide> expanded = expand_aes_key(derive(keys, counters + i, 2));
            HASHLANES_UNROLL
            for (std::size_t round = 0; round < aes_round_keys; ++round) {
                store_each(schedules.data() + i, 16 * round, expanded[round]);
            }
        }
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < counters; i += Wide::slices) {
            const std::size_t first = i + Wide::slices < counters ? i : counters - Wide::slices;
            store(derived + 16 * first, derive(keys, first, Wide::slices));
        }
    }

    static constexpr void absorb(const job* jobs, std::size_t size) {
        absorb_into(each<lanes>(jobs, &job::out), jobs, size);
    }

    static constexpr void finish(const job* jobs) {
        const std::size_t whole = jobs[0].size / block_size * block_size;
        std::array<bytes<block_size>, lanes> tails;
        rows<lanes> padded;
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            copy_padded<block_size, 0x01>(tails[lane].data(), jobs[lane].data + whole,
                                          jobs[lane].size % block_size);
            padded[lane] = tails[lane].data();
        }
        // The unrolled loop stays out of line, where its spills cost a short message nothing.
        rows<lanes> from = each<lanes>(jobs, &job::state);
        std::array<bytes<shape.state_size>, lanes> advanced;
        std::size_t at = 0;
        if (whole >= 2 * turn) {
            std::array<std::byte*, lanes> to;
            HASHLANES_UNROLL
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                from[lane] = to[lane] = advanced[lane].data();
            }
            absorb_into(to, jobs, at = whole);
        }
        states macs = load(from);
        for (const rows<lanes> data = each<lanes>(jobs, &job::data); at < whole; at += block_size) {
            absorb_block(macs, data, at);
        }
        absorb_block(macs, padded, 0);

        if constexpr (V::slices > 1) {
            bool one_key = true;
            HASHLANES_UNROLL
            for (std::size_t lane = 1; lane < lanes; ++lane) {
                one_key = one_key && jobs[lane].context == jobs[0].context;
            }
            if (one_key) {
                return write_tags<key_source::shared>(macs, jobs);
            }
        }
        write_tags<key_source::each_lane>(macs, jobs);
    }

private:
    using states = std::array<Mac, Groups>;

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

    HASHLANES_INLINE static constexpr states load(const rows<lanes>& from) {
        states macs;
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            macs[group] =
                Mac::from_words(load_aes_words<V, Mac::state_words>(&from[group * V::slices]));
        }
        return macs;
    }

    HASHLANES_INLINE static constexpr void absorb_block(states& macs, const rows<lanes>& data,
                                                        std::size_t at) {
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            macs[group].absorb(&data[group * V::slices], at);
        }
    }

    HASHLANES_NOINLINE static constexpr void absorb_into(const std::array<std::byte*, lanes>& to,
                                                         const job* jobs, std::size_t size) {
        states macs = load(each<lanes>(jobs, &job::state));
        const rows<lanes> data = each<lanes>(jobs, &job::data);
        // Zen 3 streams from memory best with the shorter distance, and Zen 5 with the longer.
        constexpr std::size_t prefetch_distance = (Wide::slices == 4 ? 8192 : 1024) / lanes;
        std::size_t at = 0;
        for (; size - at >= turn; at += turn) {
            HASHLANES_UNROLL
            for (std::size_t block = 0; block < turn; block += block_size) {
                if (block % 64 == 0) {
                    prefetch(data, at + block + prefetch_distance);
                }
                absorb_block(macs, data, at + block);
            }
        }
        for (; at < size; at += block_size) {
            absorb_block(macs, data, at);
        }
        const std::array<std::byte*, lanes> out = to;
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            const auto words = macs[group].to_words();
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < words.size(); ++i) {
                store_each(&out[group * V::slices], 16 * i, words[i]);
            }
        }
    }

    template <key_source Source>
    HASHLANES_INLINE static constexpr V sum_chains(const std::array<V, Mac::chains>& words,
                                                   const std::byte* const* context) {
        constexpr std::size_t abreast = Wide::slices / V::slices;
        constexpr std::size_t wide_chains = abreast > 1 ? Mac::chains / abreast : 0;
        constexpr std::size_t first_narrow = wide_chains * abreast;
        V sum = zero<V>();
        if constexpr (first_narrow < Mac::chains) {
            sum = xor_chains<Mac::chains - first_narrow, 1>(
                &words[first_narrow], stored_keys<V, Source>{context, first_narrow});
        }
        if constexpr (wide_chains > 0) {
            // The key window slides by one word per chain, so a plain wide load lines it up.
            std::array<Wide, wide_chains> joined;
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < wide_chains; ++i) {
                joined[i] = join_slices<Wide>(&words[i * abreast]);
            }
            sum = sum ^ xor_slices(xor_chains<wide_chains, abreast>(
                            joined.data(), stored_keys<Wide, key_source::consecutive>{context, 0}));
        }
        return sum;
    }

    template <key_source Source>
    HASHLANES_INLINE static constexpr void write_tags(states& macs, const job* jobs) {
        const auto contexts = each<lanes>(jobs, &job::context);
        const auto nonces = each<lanes>(jobs, &job::nonce);
        const auto out = each<lanes>(jobs, &job::out);
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            const std::size_t lane = group * V::slices;
            const stored_keys<V, Source> k2{&contexts[lane], w_words};
            const stored_keys<V, Source> k3{&contexts[lane], w_words + aes_round_keys};
            const V nonce = load_each<V>(&nonces[lane], 0);
            const V mask = nonce ^ aes_encrypt(k2, nonce);
            const V sum = mask ^ sum_chains<Source>(macs[group].drain(), &contexts[lane]);
            store_each(&out[lane], 0, aes_encrypt(k3, sum));
        }
    }
};
