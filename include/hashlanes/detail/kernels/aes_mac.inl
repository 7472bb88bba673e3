// The kernel of LeMac and PetitMac, with one stream per slice. `Mac` is a round function.

#include <hashlanes/detail/kernels/aes.inl>
#include <hashlanes/detail/kernels/aes_words.inl>
#include <hashlanes/detail/kernels/aes_mac_keying.inl>

template <class Mac, std::size_t Groups = 1, class Wide = typename Mac::vector>
class aes_mac_kernel {
    using V = typename Mac::vector;
    using keying = aes_mac_keying<Mac, Wide>;
    static constexpr std::size_t block_size = Mac::block_size;
    // Several blocks a turn, so that shifting the history is mostly a renaming of registers.
    static constexpr std::size_t turn = 4 * block_size;

public:
    static constexpr std::size_t lanes = Groups * V::slices;
    static constexpr geometry shape{block_size, 16 * Mac::state_words, 0, true};
    static constexpr std::size_t setup_size = shape.state_size + keying::context_size;

    static constexpr void expand(const std::byte* key, std::byte* setup)
        requires(lanes == 1)
    {
        keying::expand(key, setup);
    }

    static constexpr void absorb(const job* jobs, std::size_t size) {
        absorb_into(each<lanes>(jobs, &job::out), jobs, size);
    }

    template <class Jobs>
    static constexpr void finish(Jobs jobs)
        requires(lanes == 1)
    {
        write(seal(sum_up(jobs), jobs), jobs);
    }

    // Sealing is ten rounds in a row. In a loop of its own, the CPU overlaps those of many tags.
    template <class Jobs>
    static constexpr void finish_all(Jobs jobs, std::size_t count)
        requires(lanes > 1)
    {
        std::array<words, 12> sums;
        while (count > 0) {
            const std::size_t sets = count / lanes < sums.size() ? count / lanes : sums.size();
            for (std::size_t set = 0; set < sets; ++set) {
                sums[set] = sum_up(jobs + set * lanes);
            }
            for (std::size_t set = 0; set < sets; ++set, jobs = jobs + lanes, count -= lanes) {
                write(seal(sums[set], jobs), jobs);
            }
        }
    }

private:
    using states = std::array<Mac, Groups>;
    using words = std::array<V, Groups>; // One for each lane.

    // Lanes often have one key or one initial state, which a broadcast loads faster than a gather.
    HASHLANES_INLINE static constexpr bool shared(const rows<lanes>& from) {
        bool equal = V::slices > 1;
        HASHLANES_UNROLL
        for (std::size_t lane = 1; lane < lanes; ++lane) {
            equal = equal && from[lane] == from[0];
        }
        return equal;
    }

    template <word_source Source>
    HASHLANES_INLINE static constexpr void load(states& macs, const rows<lanes>& from) {
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            macs[group].load(stored_words<V, Source>{&from[group * V::slices], 0});
        }
    }

    template <class Words = stored_words<V>>
    HASHLANES_INLINE static constexpr void absorb_block(states& macs, const rows<lanes>& data,
                                                        std::size_t at) {
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            macs[group].absorb(Words{&data[group * V::slices], at});
        }
    }

    template <class Jobs>
    HASHLANES_NOINLINE static constexpr void absorb_into(const std::array<std::byte*, lanes>& to,
                                                         Jobs jobs, std::size_t size) {
        states macs;
        load<word_source::each_lane>(macs, each<lanes>(jobs, &job::state));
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
            macs[group].save(&out[group * V::slices]);
        }
    }

    template <class Jobs>
    HASHLANES_INLINE static constexpr void absorb_to_the_end(states& macs, Jobs jobs) {
        const std::size_t whole = jobs[0].size / block_size * block_size;
        // The unrolled loop stays out of line, where its spills cost a short message nothing.
        rows<lanes> from = each<lanes>(jobs, &job::state);
        alignas(16) std::array<bytes<shape.state_size>, lanes> advanced;
        std::size_t at = 0;
        if (whole >= 2 * turn) {
            std::array<std::byte*, lanes> to;
            HASHLANES_UNROLL
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                from[lane] = to[lane] = advanced[lane].data();
            }
            absorb_into(to, jobs, at = whole);
        }
        if (shared(from)) {
            load<word_source::shared>(macs, from);
        } else {
            load<word_source::each_lane>(macs, from);
        }
        for (const rows<lanes> data = each<lanes>(jobs, &job::data); at < whole; at += block_size) {
            absorb_block(macs, data, at);
        }

        alignas(block_size) std::array<bytes<block_size>, lanes> buffers;
        rows<lanes> tails;
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const std::size_t left = jobs[lane].size % block_size;
            tails[lane] = marker_window<0x01>.data() + 64;
            if (left != 0) {
                copy_padded<block_size, 0x01>(buffers[lane].data(), jobs[lane].data + whole, left);
                tails[lane] = buffers[lane].data();
            }
        }
        absorb_block<std::conditional_t<Wide::slices == 2, fresh_words<V>, stored_words<V>>>(
            macs, tails, 0);
    }

    template <class Jobs>
    HASHLANES_INLINE static constexpr words sum_up(Jobs jobs) {
        states macs;
        absorb_to_the_end(macs, jobs);
        const auto contexts = each<lanes>(jobs, &job::context);
        const auto nonces = each<lanes>(jobs, &job::nonce);
        words sums;
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            const std::size_t lane = group * V::slices;
            const V nonce = load_each<V>(&nonces[lane], 0);
            if (shared(contexts)) {
                sums[group] = keying::template sum_up<word_source::shared>(macs[group], nonce,
                                                                           &contexts[lane]);
            } else {
                sums[group] = keying::template sum_up<word_source::each_lane>(macs[group], nonce,
                                                                              &contexts[lane]);
            }
        }
        return sums;
    }

    template <class Jobs>
    HASHLANES_INLINE static constexpr words seal(words sums, Jobs jobs) {
        const auto contexts = each<lanes>(jobs, &job::context);
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            const std::byte* const* const context = &contexts[group * V::slices];
            if (shared(contexts)) {
                sums[group] = keying::template seal<word_source::shared>(sums[group], context);
            } else {
                sums[group] = keying::template seal<word_source::each_lane>(sums[group], context);
            }
        }
        return sums;
    }

    template <class Jobs>
    HASHLANES_INLINE static constexpr void write(const words& values, Jobs jobs) {
        const auto out = each<lanes>(jobs, &job::out);
        HASHLANES_UNROLL
        for (std::size_t group = 0; group < Groups; ++group) {
            store_each(&out[group * V::slices], 0, values[group]);
        }
    }
};

template <template <class> class Rounds, class V, std::size_t Groups = 1>
using aes_mac_lanes = aes_mac_kernel<Rounds<V>, Groups>;

template <template <class> class Rounds, class Wide>
using aes_mac_stream = aes_mac_kernel<Rounds<v128>, 1, Wide>;
