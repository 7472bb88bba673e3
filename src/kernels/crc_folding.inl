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
    // With masked loads, few branches depend on the size, which for strings cannot be predicted.
    // Zeros in front of a message change nothing.
    static word update(word crc, const std::byte* data, std::size_t size)
        requires(V::slices == 4)
    {
        const v128 before = v128::from_halves(crc, 0);
        if (size - 1 < sizeof(V)) [[likely]] {
            const v128 moved = multiply_carryless<0, 1>(before, by<v128>(size));
            return remainder(slices_times_x64(V::load_after_zeros(data, size)) ^ moved);
        }
        if (size == 0) {
            return crc;
        }
        V sum = fold_vectors(V::before_zeros(before), data, size);
        if (const std::size_t left = size % sizeof(V); left != 0) {
            sum = fold(sum, by<V>(left), V::load_after_zeros(data + size - left, left));
        }
        return remainder(slices_times_x64(sum));
    }

    static word update(word crc, const std::byte* data, std::size_t size)
        requires(V::slices < 4)
    {
        const v128 before = v128::from_halves(crc, 0);
        if (size < 16) {
            const v128 all = load_rest(data, size) ^ before;
            return remainder(size < 8 ? delayed(all, 8 - size)
                                      : times_x64(delayed(all, 16 - size)));
        }
        v128 sum = v128::load(data) ^ before;
        std::size_t at = 16;
        if (size >= (V::slices > 1 ? 64 : ways * sizeof(V))) {
            const std::array first{before, zero<v128>()};
            sum = fold_slices(fold_vectors(join_slices<V>(first.data()), data, size));
            at = size - size % sizeof(V);
        }
        for (; size - at >= 16; at += 16) {
            sum = fold(sum, by<16, v128>(), v128::load(data + at));
        }
        if (const std::size_t left = size % 16; left != 0) {
            sum = fold(sum, by<v128>(left), delayed(load_rest(data, size), 16 - left));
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
    static constexpr auto short_distances = from_one_up(std::make_index_sequence<sizeof(V)>{});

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
    HASHLANES_INLINE static Vector by(std::size_t short_distance) {
        return load_repeated<Vector>(short_distances[short_distance - 1].data());
    }

    template <class Vector>
    HASHLANES_INLINE static Vector fold(Vector sum, Vector by_distance, Vector onto) {
        return xor3(multiply_carryless<0, 0>(sum, by_distance),
                    multiply_carryless<1, 1>(sum, by_distance), onto);
    }

    HASHLANES_INLINE static v128 fold_slices(V sum) {
        if constexpr (V::slices == 1) {
            return sum;
        } else {
            return fold(low_half(sum), by<16, v128>(), high_half(sum));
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

    // Folds all whole vectors into one.
    HASHLANES_INLINE static V fold_vectors(V before, const std::byte* data, std::size_t size) {
        constexpr std::size_t turn = ways * sizeof(V);
        const std::byte* const end_of_turns = data + size / turn * turn;
        const std::byte* const end = data + size / sizeof(V) * sizeof(V);
        V sum = V::load(data) ^ before;
        if (size >= turn) {
            std::array<V, ways> sums;
            HASHLANES_UNROLL
            for (std::size_t way = 0; way < ways; ++way) {
                sums[way] = way == 0 ? sum : V::load(data + way * sizeof(V));
            }
            const V by_turn = by<turn, V>();
            for (data += turn; data != end_of_turns; data += turn) {
                HASHLANES_UNROLL
                for (std::size_t way = 0; way < ways; ++way) {
                    sums[way] = fold(sums[way], by_turn, V::load(data + way * sizeof(V)));
                }
            }
            sum = fold_ways<ways>(sums);
        } else {
            data += sizeof(V);
        }
        for (; data != end; data += sizeof(V)) {
            sum = fold(sum, by<sizeof(V), V>(), V::load(data));
        }
        return sum;
    }

    // `x` after `count` zero bytes, at most 16. What no longer fits is dropped.
    HASHLANES_INLINE static v128 delayed(v128 x, std::size_t count) {
        return shuffle_bytes(x, v128::load(delay_window.data() + 16 - count));
    }

    HASHLANES_INLINE static v128 times_x64(v128 x) {
        return multiply_carryless<0, 0>(x, by<8, v128>()) ^ zip_high64(x, zero<v128>());
    }

    // `times_x64` of four slices folded into one, with each moved straight to its place.
    HASHLANES_INLINE static v128 slices_times_x64(V x) {
        alignas(V) static constexpr std::array distances{multipliers(56), multipliers(40),
                                                         multipliers(24), multipliers(8)};
        const V by_distance = V::load(reinterpret_cast<const std::byte*>(&distances));
        const V moved =
            multiply_carryless<0, 0>(x, by_distance) ^ multiply_carryless<1, 1>(x, by_distance);
        const auto halves = low_half(moved) ^ high_half(moved);
        return low_half(halves) ^ high_half(halves);
    }

    HASHLANES_INLINE static word remainder(v128 x) {
        if constexpr (requires { remainder_by_instruction(Polynomial{}, x); }) {
            return remainder_by_instruction(Polynomial{}, x);
        } else {
            return remainder_by_barrett(x);
        }
    }

    HASHLANES_INLINE static word remainder_by_barrett(v128 x) {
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
