// A vector seen as 64-bit words, with the operations of detail/simd/words.inl.

template <class V>
struct long_words {
    V bits;

    long_words() = default;
    HASHLANES_INLINE explicit long_words(V value) { bits = value; }
    HASHLANES_INLINE explicit long_words(std::uint64_t word) { bits = V::repeat64(word); }
};

template <class V>
inline constexpr std::size_t word_size<long_words<V>> = 8;

template <class V>
HASHLANES_INLINE long_words<V> opaque(long_words<V> x) {
    return long_words<V>{opaque(x.bits)};
}

template <class V>
HASHLANES_INLINE long_words<V> operator+(long_words<V> x, long_words<V> y) {
    return long_words<V>{add64(x.bits, y.bits)};
}

template <int Bits, class V>
HASHLANES_INLINE long_words<V> shift_right(long_words<V> x) {
    return long_words<V>{shift_right64<Bits>(x.bits)};
}

template <int Bits, class V>
HASHLANES_INLINE long_words<V> rotate_left(long_words<V> x) {
    return long_words<V>{rotate_left64<Bits>(x.bits)};
}

template <class V>
HASHLANES_INLINE long_words<V> swap_bytes(long_words<V> x) {
    return long_words<V>{shuffle_bytes(x.bits, swapped_long_words)};
}

template <class V>
HASHLANES_INLINE long_words<V> choose(long_words<V> mask, long_words<V> x, long_words<V> y) {
    return long_words<V>{choose(mask.bits, x.bits, y.bits)};
}

template <class V>
HASHLANES_INLINE long_words<V> majority(long_words<V> x, long_words<V> y, long_words<V> z) {
    return long_words<V>{majority(x.bits, y.bits, z.bits)};
}

template <class V>
HASHLANES_INLINE long_words<V> xor3(long_words<V> x, long_words<V> y, long_words<V> z) {
    return long_words<V>{xor3(x.bits, y.bits, z.bits)};
}

template <class V>
HASHLANES_INLINE std::array<long_words<V>, 2> transposed(std::array<long_words<V>, 2> x) {
    return {long_words<V>{zip_low64(x[0].bits, x[1].bits)},
            long_words<V>{zip_high64(x[0].bits, x[1].bits)}};
}

template <class V>
HASHLANES_INLINE void load_slices(long_words<V>& first, long_words<V>& second,
                                  const std::byte* const* from, std::size_t offset) {
    load_slices(first.bits, second.bits, from, offset);
}

// Gives `words[i]` word i of every row, one row per lane.
template <class V, std::size_t Count>
HASHLANES_INLINE void load_words(std::array<long_words<V>, Count>& words,
                                 const std::byte* const* from, std::size_t offset) {
    HASHLANES_UNROLL
    for (std::size_t first = 0; first < Count; first += 4) {
        const vector_pair<V> x = load_each_pair<V>(from, offset + 8 * first);
        const vector_pair<V> y = load_each_pair<V>(from + V::slices, offset + 8 * first);
        words[first].bits = zip_low64(x.first, y.first);
        words[first + 1].bits = zip_high64(x.first, y.first);
        words[first + 2].bits = zip_low64(x.second, y.second);
        words[first + 3].bits = zip_high64(x.second, y.second);
    }
}

template <class V, std::size_t Count>
HASHLANES_INLINE void store_words(const std::array<long_words<V>, Count>& words,
                                  std::byte* const* to, std::size_t offset) {
    HASHLANES_UNROLL
    for (std::size_t i = 0; i < Count; i += 2) {
        store_each(to, offset + 8 * i, zip_low64(words[i].bits, words[i + 1].bits));
        store_each(to + V::slices, offset + 8 * i, zip_high64(words[i].bits, words[i + 1].bits));
    }
}
