// Multimixer-128 (Ghosh, Amiri Eliasi and Daemen, ToSC 2023(3)). Blocks are independent, so one
// stream fills every slice. The state is the eight sums, as is the digest; the context is the key.

// The halves a and b of as many keyed blocks as `V` has slices.
template <class V>
struct multimixer_blocks {
    V a, b;

    HASHLANES_INLINE constexpr void load(const std::byte* data, const std::byte* key) {
        const V front = V::load(data) + V::load(key);
        const V back = V::load(data + sizeof(V)) + V::load(key + sizeof(V));
        if constexpr (V::slices == 1) {
            a = front;
            b = back;
        } else if constexpr (V::slices == 2) { // A third sum and two blends beat crossing slices.
            const V middle = V::load(data + 16) + V::load(key + 16);
            a = in_order(blend_halves(front, middle));
            b = in_order(blend_halves(middle, back));
        } else {
            a = even_slices(front, back);
            b = odd_slices(front, back);
        }
    }
};

// The sums z[0] to z[7], each slice over blocks of its own. Pairs are (z[j], z[j + 2]).
template <class V>
struct multimixer_sums {
    V ab_even, ab_odd, pq_even, pq_odd;

    HASHLANES_INLINE constexpr void add_f128(const multimixer_blocks<V>& blocks) {
        const V a = blocks.a;
        const V b = blocks.b;
        // Opaque, or clang makes a shuffle of its own for each use.
        const V a1 = opaque(permute_words<1, 2, 3, 0>(a));
        const V b1 = opaque(permute_words<1, 2, 3, 0>(b));
        ab_even = in_order(add64(ab_even, multiply_even(a, b)));
        ab_odd = in_order(add64(ab_odd, multiply_even(a1, b1)));

        const V p = opaque(a + a1) + permute_words<2, 3, 0, 1>(a);
        const V b23 = permute_words<2, 3, 0, 1>(opaque(b + b1)); // b[j + 2] + b[j + 3]
        pq_even = in_order(add64(pq_even, multiply_even(p, b23 + b1)));
        pq_odd = in_order(add64(pq_odd, multiply_even(odd_words(p), b23 + b)));
    }

    // The same totals in one slice.
    [[nodiscard]] HASHLANES_INLINE constexpr multimixer_sums<v128> folded() const {
        if constexpr (V::slices == 1) {
            return *this;
        } else {
            return multimixer_sums<typename V::half>{fold(ab_even), fold(ab_odd), fold(pq_even),
                                                     fold(pq_odd)}
                .folded();
        }
    }

private:
    HASHLANES_INLINE static constexpr auto fold(V x) { return add64(low_half(x), high_half(x)); }
};

template <class V>
struct multimixer_kernel {
    static constexpr std::size_t lanes = 1;
    static constexpr geometry shape{32, 64, 0, true};
    static constexpr std::size_t setup_size = shape.state_size;

    static constexpr void absorb(const job* jobs, std::size_t size) { add_blocks(jobs[0], size); }

    template <class Jobs>
    static constexpr void finish(Jobs jobs) {
        add_blocks(jobs[0], jobs[0].size);
    }

private:
    HASHLANES_INLINE static constexpr void add_blocks(const job& blocks, std::size_t size) {
        if constexpr (V::slices == 4) {
            if (size < 4 * sizeof(V)) [[likely]] {
                return add_few_blocks(blocks, size);
            }
        }
        add_many_blocks(blocks, size);
    }

    // Where one vector holds all eight sums, a block's factors can be picked straight into place.
    // That takes longer per block, but leaves nothing to fold at the end.
    HASHLANES_INLINE static void add_few_blocks(const job& blocks, std::size_t size) {
        const std::byte* const key = blocks.context + blocks.offset;
        V z = V::load(blocks.state);
        std::size_t at = size % sizeof(V);
        if (at != 0) [[unlikely]] {
            const auto one = V::half::load(blocks.data) + V::half::load(key);
            z = add64(z, f128_of<0>(join(one, one)));
        }
        for (; at < size; at += sizeof(V)) {
            const V two = V::load(blocks.data + at) + V::load(key + at);
            z = add64(z, add64(f128_of<0>(two), f128_of<1>(two)));
        }
        // In slices, since one wide store takes 50 cycles where it crosses a page.
        const std::array to{blocks.out, opaque(blocks.out) + 16, blocks.out + 32,
                            opaque(blocks.out) + 48};
        store_each(to.data(), 0, z);
    }

    template <std::uint32_t Block>
    HASHLANES_INLINE static V f128_of(V two) {
        // a[j] beside b[j], then p[j] beside q[j].
        constexpr std::uint32_t a = 8 * Block;
        constexpr std::uint32_t b = a + 4;
        constexpr std::uint32_t p = a + 16;
        constexpr std::uint32_t q = b + 16;
        alignas(V) static constexpr std::array order{a,     b,     a + 1, b + 1, a + 2, b + 2,
                                                     a + 3, b + 3, p,     q + 1, p + 1, q + 2,
                                                     p + 2, q + 3, p + 3, q};
        const V threes = two + permute_words<1, 2, 3, 0>(two) + permute_words<2, 3, 0, 1>(two);
        const V factors =
            pick_words(two, threes, V::load(reinterpret_cast<const std::byte*>(order.data())));
        return multiply_even(factors, odd_words(factors));
    }

    HASHLANES_INLINE static constexpr void add_many_blocks(const job& blocks, std::size_t size) {
        const std::byte* const data = blocks.data;
        const std::byte* const key = blocks.context + blocks.offset;
        constexpr std::size_t stride = 2 * sizeof(V);

        multimixer_sums<v128> sums{zero<v128>(), zero<v128>(), zero<v128>(), zero<v128>()};
        std::size_t at = 0;
        if (size >= stride) {
            multimixer_sums<V> wide{zero<V>(), zero<V>(), zero<V>(), zero<V>()};
            // Blocks are read a turn ahead, which shortens the chain that the CPU has to overlap.
            multimixer_blocks<V> current;
            multimixer_blocks<V> next;
            current.load(data, key);
            for (at = stride; size - at >= 2 * stride; at += 2 * stride) {
                next.load(data + at, key + at);
                wide.add_f128(current);
                current.load(data + at + stride, key + at + stride);
                wide.add_f128(next);
            }
            wide.add_f128(current);
            sums = wide.folded();
        }
        for (multimixer_blocks<v128> block; at < size; at += shape.block_size) {
            block.load(data + at, key + at);
            sums.add_f128(block);
        }

        const std::array<v128, 4> z{
            zip_low64(sums.ab_even, sums.ab_odd), zip_high64(sums.ab_even, sums.ab_odd),
            zip_low64(sums.pq_even, sums.pq_odd), zip_high64(sums.pq_even, sums.pq_odd)};
        const std::byte* const before = blocks.state;
        std::byte* const after = blocks.out;
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < z.size(); ++i) {
            store(after + 16 * i, add64(v128::load(before + 16 * i), z[i]));
        }
    }
};
