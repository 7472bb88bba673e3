// HighwayHash, as frozen by its authors (arXiv:1612.06257). A stream takes two slices, which meet
// only in finalization. The state is v0, v1, m0 and m1; the context is the digest size in bytes.

// The state of as many half-streams as `V` has slices.
//
// A step ends in `v1 += zipper_merge(v0)`, its last result. If it `Defers` that term, the next step
// adds it after the packet. That takes a register, and pays only where there is waiting to hide.
template <class V, bool Defers>
struct highway_state {
    V v0, v1, m0, m1, owed;

    HASHLANES_INLINE constexpr void absorb(V packet) {
        const V early = in_order(add64(v1, packet));
        const V v0_plus_m1 = in_order(add64(v0, m1));
        mix(Defers ? opaque(add64(early, owed)) : early, m0, v0_plus_m1);
    }

    // For a packet that is itself a late result of the step before.
    HASHLANES_INLINE constexpr void absorb_late(V packet) {
        const V early = opaque(add64(v1, m0));
        mix(Defers ? opaque(add64(early, owed)) : early, packet, add64(v0, m1));
    }

    HASHLANES_INLINE constexpr void pay() {
        v1 = add64(v1, owed);
        owed = zero<V>();
    }

private:
    HASHLANES_INLINE static constexpr V zipper_merge(V x) {
        constexpr slice_pattern order{{3, 12, 2, 5, 14, 1, 15, 0, 11, 4, 10, 13, 9, 6, 8, 7}};
        return shuffle_bytes(x, order);
    }

    // This order is worth 5% on Zen 3.
    HASHLANES_INLINE constexpr void mix(V most_of_v1, V last_term, V v0_plus_m1) {
        const V v0_high = in_order(odd_words(v0));
        v1 = in_order(add64(most_of_v1, last_term));
        v0 = in_order(add64(v0_plus_m1, zipper_merge(v1)));
        m0 = in_order(m0 ^ multiply_even(v1, v0_high));
        m1 = in_order(m1 ^ multiply_even(v0_plus_m1, odd_words(v1)));
        owed = zipper_merge(v0);
        if constexpr (!Defers) {
            pay();
            v1 = in_order(v1);
        }
    }
};

// The initial m0, then m1.
inline constexpr auto highway_multipliers = [] {
    constexpr std::array<std::uint64_t, 8> words{
        0xdbe6d5d5fe4cce2f, 0xa4093822299f31d0, 0x13198a2e03707344, 0x243f6a8885a308d3,
        0x3bd39e10cb0ef593, 0xc0acf169b5f18a8c, 0xbe5466cf34e90c6c, 0x452821e638d01377};
    bytes<64> stored{};
    for (std::size_t i = 0; i < words.size(); ++i) {
        store_little(stored.data() + 8 * i, words[i]);
    }
    return stored;
}();

// The last packet holds the n bytes left over: their whole words in place, and some bytes again.
// Entry n is the shuffle that makes it from their `load_cover`, and then n % 32 in eight words.
alignas(64) inline constexpr auto highway_tail_orders = [] {
    std::array<bytes<64>, 33> orders{};
    for (std::size_t n = 0; n < orders.size(); ++n) {
        const auto among_last = [n](std::size_t i, std::size_t word) {
            return static_cast<std::byte>((8 * word + 8 + i - n) % 16);
        };
        const std::size_t words = n / 4 * 4;
        for (std::size_t i = 0; i < 32; ++i) {
            orders[n][i] = i >= words      ? std::byte{no_byte}
                           : i / 8 < n / 8 ? static_cast<std::byte>(i % 16)
                                           : among_last(i, i / 8);
            orders[n][32 + i] = static_cast<std::byte>(i % 4 == 0 ? n % 32 : 0);
        }
        if (n >= 16) {
            for (std::size_t i = 0; i < 4; ++i) {
                orders[n][28 + i] = among_last(n - 4 + i, 3);
            }
        } else if (n > words) {
            orders[n][16] = among_last(words, 3);
            orders[n][17] = among_last(words + (n - words) / 2, 3);
            orders[n][18] = among_last(n - 1, 3);
        }
    }
    return orders;
}();

// The vector that one stream fills, or half fills if there is none that wide.
template <class V>
struct highway_part {
    using type = V;
};

template <class V>
    requires(V::slices == 4)
struct highway_part<V> {
    using type = typename V::half;
};

template <class V, std::size_t Lanes>
class highway_kernel {
    using part = typename highway_part<V>::type;
    static constexpr std::size_t registers = 2 * Lanes / V::slices;
    static constexpr std::size_t streams_per_register = (V::slices + 1) / 2;

public:
    static constexpr std::size_t lanes = Lanes;
    // A full last block is a tail of 32 bytes, so it finishes in step with shorter tails.
    static constexpr geometry shape{32, 128, 31, true};
    static constexpr std::size_t setup_size = shape.state_size + 1;

    // All of the set-up but the digest size. The stores match the loads that soon follow.
    static constexpr void expand(const std::byte* key, std::byte* setup)
        requires(lanes == 1)
    {
        HASHLANES_UNROLL
        for (std::size_t at = 0; at < 32; at += sizeof(V)) {
            const V k = V::load(key + at);
            const V m0 = V::load(highway_multipliers.data() + at);
            const V m1 = V::load(highway_multipliers.data() + 32 + at);
            store(setup + at, m0 ^ k);
            store(setup + 32 + at, m1 ^ permute_words<1, 0, 3, 2>(k));
            store(setup + 64 + at, m0);
            store(setup + 96 + at, m1);
        }
    }

    static constexpr void absorb(const job* jobs, std::size_t size) {
        const auto out = each<lanes>(jobs, &job::out);
        states streams = load(jobs);
        absorb_blocks(streams, each<lanes>(jobs, &job::data), size);
        HASHLANES_UNROLL
        for (std::size_t r = 0; r < registers; ++r) {
            streams[r].pay();
            store_register(out, r, 0, streams[r].v0);
            store_register(out, r, 32, streams[r].v1);
            store_register(out, r, 64, streams[r].m0);
            store_register(out, r, 96, streams[r].m1);
        }
    }

    template <class Jobs>
    static constexpr void finish(Jobs jobs) {
        states streams = load(jobs);
        std::size_t leftovers = 0;
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            leftovers |= jobs[lane].size % 32;
        }
        const std::size_t whole = leftovers == 0 ? jobs[0].size : (jobs[0].size - 1) / 32 * 32;
        absorb_blocks(streams, each<lanes>(jobs, &job::data), whole);
        if (leftovers != 0) {
            absorb_tails(streams, jobs, whole);
        }

        const auto digest_size = std::to_integer<std::size_t>(jobs[0].context[0]);
        if (digest_size == 8) {
            HASHLANES_UNROLL
            for (int step = 0; step < 4; ++step) {
                permute_and_absorb(streams);
            }
            return write_short_digests(streams, jobs);
        }
        for (std::size_t steps = 2 + digest_size / 4; steps > 0; steps -= 2) {
            permute_and_absorb(streams);
            permute_and_absorb(streams);
        }
        write_digests(streams, jobs, digest_size);
    }

private:
    using states = std::array<highway_state<V, registers <= 2>, registers>;

    // Register r holds slices r * V::slices and up, and slice s is half s % 2 of lane s / 2.
    HASHLANES_INLINE static constexpr V load_register(const rows<lanes>& from, std::size_t r,
                                                      std::size_t offset) {
        const std::size_t slice = r * V::slices;
        return load_each<V, part>(&from[slice / 2], offset + 16 * (slice % 2));
    }

    HASHLANES_INLINE static constexpr void store_register(const std::array<std::byte*, lanes>& to,
                                                          std::size_t r, std::size_t offset, V x) {
        const std::size_t slice = r * V::slices;
        store_each<part>(&to[slice / 2], offset + 16 * (slice % 2), x);
    }

    template <class Jobs>
    HASHLANES_INLINE static constexpr states load(Jobs jobs) {
        const auto from = each<lanes>(jobs, &job::state);
        states streams;
        HASHLANES_UNROLL
        for (std::size_t r = 0; r < registers; ++r) {
            streams[r] = {load_register(from, r, 0), load_register(from, r, 32),
                          load_register(from, r, 64), load_register(from, r, 96), zero<V>()};
        }
        return streams;
    }

    HASHLANES_INLINE static constexpr void absorb_blocks(states& streams, const rows<lanes>& data,
                                                         std::size_t size) {
        for (std::size_t at = 0; at < size; at += 32) {
            HASHLANES_UNROLL
            for (std::size_t r = 0; r < registers; ++r) {
                streams[r].absorb(load_register(data, r, at));
            }
        }
    }

    template <class Jobs>
    HASHLANES_INLINE static constexpr void absorb_tails(states& streams, Jobs jobs,
                                                        std::size_t from) {
        HASHLANES_UNROLL
        for (std::size_t first = 0; first < lanes; first += streams_per_register) {
            std::array<v128, 2 * streams_per_register> ends;
            rows<lanes> orders;
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < streams_per_register; ++i) {
                const job rest = jobs[first + i];
                const vector_pair<v128> both = load_cover(rest.data, rest.size, rest.size - from);
                ends[2 * i] = both.first;
                ends[2 * i + 1] = both.second;
                orders[i] = highway_tail_orders[rest.size - from].data();
            }
            HASHLANES_UNROLL
            for (std::size_t r = 0; r < ends.size() / V::slices; ++r) {
                auto& stream = streams[2 * first / V::slices + r];
                const V count = load_register(orders, r, 32);
                stream.pay();
                stream.v0 = add64(stream.v0, count);
                stream.v1 = rotate_by(stream.v1, count);
                stream.absorb(shuffle_bytes(join_slices<V>(&ends[r * V::slices]),
                                            load_register(orders, r, 0)));
            }
        }
    }

    // Each half of a stream absorbs the other half of v0, with its words swapped.
    HASHLANES_INLINE static constexpr void permute_and_absorb(states& streams) {
        HASHLANES_UNROLL
        for (std::size_t r = 0; r < registers; r += V::slices == 1 ? 2 : 1) {
            if constexpr (V::slices == 1) {
                const V swapped = permute_words<1, 0, 3, 2>(streams[r].v0);
                streams[r].absorb_late(permute_words<1, 0, 3, 2>(streams[r + 1].v0));
                streams[r + 1].absorb_late(swapped);
            } else {
                streams[r].absorb_late(swap_slices_and_words(streams[r].v0));
            }
        }
    }

    template <class Jobs>
    HASHLANES_INLINE static constexpr void write_digests(states& streams, Jobs jobs,
                                                         std::size_t digest_size) {
        std::array<bytes<64>, lanes> sums; // s = v0 + m0, then u = v1 + m1.
        std::array<std::byte*, lanes> to;
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            to[lane] = sums[lane].data();
        }
        HASHLANES_UNROLL
        for (std::size_t r = 0; r < registers; ++r) {
            streams[r].pay();
            store_register(to, r, 0, add64(streams[r].v0, streams[r].m0));
            store_register(to, r, 32, add64(streams[r].v1, streams[r].m1));
        }
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            reduce(sums[lane].data(), sums[lane].data() + 32, digest_size, jobs[lane].out);
        }
    }

    // The sum of the first words of v0, v1, m0 and m1.
    template <class Jobs>
    HASHLANES_INLINE static constexpr void write_short_digests(states& streams, Jobs jobs) {
        const auto out = each<lanes>(jobs, &job::out);
        HASHLANES_UNROLL
        for (std::size_t first = 0; first < lanes; first += streams_per_register) {
            auto& stream = streams[2 * first / V::slices];
            bytes<sizeof(V)> sums;
            store(sums.data(), add64(add64(add64(stream.v1, stream.m0), stream.v0),
                                     add64(stream.m1, stream.owed)));
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < streams_per_register; ++i) {
                store_little(out[first + i], load_little<std::uint64_t>(&sums[32 * i]));
            }
        }
    }

    HASHLANES_INLINE static constexpr void reduce(const std::byte* s, const std::byte* u,
                                                  std::size_t digest_size, std::byte* out) {
        if (digest_size == 16) {
            store(out, add64(v128::load(s), v128::load(u + 16)));
        } else {
            for (std::size_t at = 0; at < 32; at += 16) {
                const auto low = load_little<std::uint64_t>(u + at);
                const auto high = load_little<std::uint64_t>(u + at + 8) & ~std::uint64_t{0} >> 2;
                const v128 shifts = v128::from_halves(
                    low << 1 ^ low << 2, high << 1 ^ high << 2 ^ low >> 63 ^ low >> 62);
                store(out + at, v128::load(s + at) ^ shifts);
            }
        }
    }
};
