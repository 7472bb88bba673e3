// Reflected CRCs by carry-less multiplication. A slice is 128 bits of message. Multiplying its
// halves by two powers of x gives a slice that leaves the same remainder from further on, where it
// is added to the message. So the message folds into one slice, and that is divided.

// A shorter CRC is the 64-bit one whose polynomial has been multiplied by a power of x, which in
// reflected form is the same number.
template <class Polynomial, class V>
class crc_by_folding {
    using word = typename Polynomial::word;
    using modulo = crc_polynomial<std::uint64_t, Polynomial::reflected>;
    // Enough independent products to cover the multiplier's latency.
    static constexpr std::size_t ways = V::slices == 4 ? 4 : 8;

public:
    static word update(word crc, const std::byte* data, std::size_t size) {
        const v128 before = v128::from_halves(crc, 0);
        if (size < 16) {
            const v128 all = load_rest(data, size) ^ before;
            return remainder(size < 8 ? delayed(all, 8 - size)
                                      : times_x64(delayed(all, 16 - size)));
        }
        const std::byte* const end = data + size;
        v128 sum;
        if (size >= (V::slices > 1 ? 64 : ways * sizeof(V))) {
            sum = fold_vectors(before, data, end);
        } else {
            sum = v128::load(data) ^ before;
            data += 16;
        }
        for (; end - data >= 16; data += 16) {
            sum = fold(sum, by<16, v128>(), v128::load(data));
        }
        if (const auto left = static_cast<std::size_t>(end - data); left != 0) {
            sum = fold(sum, v128::load(short_distances[left - 1].data()),
                       delayed(load_rest(data, left), 16 - left));
        }
        return remainder(times_x64(sum));
    }

private:
    // Moves a slice on by `distance` bytes. A product comes out multiplied by x, hence the odd
    // powers.
    static consteval bytes<16> multipliers(std::size_t distance) {
        bytes<16> pair{};
        store_little(pair.data(), modulo::power(modulo::one >> 1, 8 * distance + 63));
        store_little(pair.data() + 8, modulo::power(modulo::one >> 1, 8 * distance - 1));
        return pair;
    }

    template <std::size_t Distance>
    static constexpr bytes<16> multipliers_for = multipliers(Distance);

    template <std::size_t... Index>
    static consteval std::array<bytes<16>, sizeof...(Index)>
    from_one_up(std::index_sequence<Index...>) {
        return {multipliers_for<Index + 1>...};
    }
    static constexpr auto short_distances = from_one_up(std::make_index_sequence<15>{});

    // For Barrett's division: x^127 / P, and (P - x^64) / x.
    static consteval bytes<16> barrett_pair() {
        std::uint64_t quotient = 0;
        std::uint64_t rest = 1; // x^63
        for (int bit = 0; bit < 64; ++bit, rest = modulo::times_x(rest)) {
            quotient |= (rest & 1) << bit;
        }
        bytes<16> pair{};
        store_little(pair.data(), quotient);
        store_little(pair.data() + 8, modulo::reflected << 1);
        return pair;
    }
    static constexpr bytes<16> barrett = barrett_pair();

    template <std::size_t Distance, class Vector>
    HASHLANES_INLINE static Vector by() {
        return load_repeated<Vector>(multipliers_for<Distance>.data());
    }

    template <class Vector>
    HASHLANES_INLINE static Vector fold(Vector sum, Vector by_distance, Vector onto) {
        return xor3(multiply_carryless<0, 0>(sum, by_distance),
                    multiply_carryless<1, 1>(sum, by_distance), onto);
    }

    template <class Vector>
    HASHLANES_INLINE static v128 fold_slices(Vector sum) {
        if constexpr (Vector::slices == 1) {
            return sum;
        } else {
            using half = typename Vector::half;
            return fold_slices(fold(low_half(sum), by<sizeof(half), half>(), high_half(sum)));
        }
    }

    template <std::size_t Count>
    HASHLANES_INLINE static V fold_ways(std::array<V, ways>& sums) {
        if constexpr (Count == 1) {
            return sums[0];
        } else {
            HASHLANES_UNROLL
            for (std::size_t way = 0; way < Count / 2; ++way) {
                sums[way] = fold(sums[way], by<Count / 2 * sizeof(V), V>(), sums[way + Count / 2]);
            }
            return fold_ways<Count / 2>(sums);
        }
    }

    // Takes `data` over all whole vectors.
    HASHLANES_INLINE static v128 fold_vectors(v128 before, const std::byte*& data,
                                              const std::byte* end) {
        constexpr std::ptrdiff_t width = sizeof(V);
        constexpr std::ptrdiff_t turn = ways * sizeof(V);
        const std::array<v128, 4> first{before, zero<v128>(), zero<v128>(), zero<v128>()};
        V sum = V::load(data) ^ join_slices<V>(first.data());
        if (end - data >= turn) {
            std::array<V, ways> sums;
            HASHLANES_UNROLL
            for (std::size_t way = 0; way < ways; ++way) {
                sums[way] = way == 0 ? sum : V::load(data + way * sizeof(V));
            }
            const V by_turn = by<ways * sizeof(V), V>();
            for (data += turn; end - data >= turn; data += turn) {
                HASHLANES_UNROLL
                for (std::size_t way = 0; way < ways; ++way) {
                    sums[way] = fold(sums[way], by_turn, V::load(data + way * sizeof(V)));
                }
            }
            sum = fold_ways<ways>(sums);
        } else {
            data += width;
        }
        for (; end - data >= width; data += width) {
            sum = fold(sum, by<sizeof(V), V>(), V::load(data));
        }
        return fold_slices(sum);
    }

    // `x` after `count` zero bytes, at most 16. What no longer fits is dropped.
    HASHLANES_INLINE static v128 delayed(v128 x, std::size_t count) {
        return shuffle_bytes(x, v128::load(delay_window.data() + 16 - count));
    }

    HASHLANES_INLINE static v128 times_x64(v128 x) {
        return multiply_carryless<0, 0>(x, by<8, v128>()) ^ zip_high64(x, zero<v128>());
    }

    HASHLANES_INLINE static word remainder(v128 x) {
        const v128 divisor = v128::load(barrett.data());
        const v128 quotient = multiply_carryless<0, 0>(x, divisor);
        v128 rest = x ^ multiply_carryless<0, 1>(quotient, divisor);
        if constexpr ((modulo::reflected & modulo::one) != 0) { // The term that dividing by x lost.
            rest = rest ^ zip_low64(quotient, quotient);
        }
        bytes<16> halves;
        store(halves.data(), rest);
        return load_little<word>(halves.data() + 8);
    }
};

template <class Crc, class V>
using crc_folding =
    crc_kernel<typename Crc::polynomial, crc_by_folding<typename Crc::polynomial, V>>;
