// What every vector width has, given a `v128`.

#include <hashlanes/detail/simd/slices.inl>

#include <hashlanes/detail/simd/ends.inl>

template <class V>
concept vector = requires { V::slices; };

// Transposes the 4 x 4 words in each slice.
template <class V>
HASHLANES_INLINE void transpose(V& a, V& b, V& c, V& d) {
    const V ab_low = zip_low32(a, b);
    const V ab_high = zip_high32(a, b);
    const V cd_low = zip_low32(c, d);
    const V cd_high = zip_high32(c, d);
    a = zip_low64(ab_low, cd_low);
    b = zip_high64(ab_low, cd_low);
    c = zip_low64(ab_high, cd_high);
    d = zip_high64(ab_high, cd_high);
}

template <vector V>
HASHLANES_INLINE std::array<V, 4> transposed(std::array<V, 4> x) {
    transpose(x[0], x[1], x[2], x[3]);
    return x;
}

// Two slices of each row: what `transposed` turns into words.
template <vector V>
HASHLANES_INLINE void load_slices(V& first, V& second, const std::byte* const* from,
                                  std::size_t offset) {
    const vector_pair<V> both = load_each_pair<V>(from, offset);
    first = both.first;
    second = both.second;
}

// Gives `words[i]` word i of every row, one row per lane.
template <vector V, std::size_t Count>
HASHLANES_INLINE void load_words(std::array<V, Count>& words, const std::byte* const* from,
                                 std::size_t offset) {
    constexpr std::size_t at_once = V::slices > 1 && Count % 8 == 0 ? 8 : 4;
    HASHLANES_UNROLL
    for (std::size_t first = 0; first < Count; first += at_once) {
        std::array<V, at_once> part;
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
            if constexpr (at_once == 8) {
                const auto pair = load_each_pair<V>(from + i * V::slices, offset + 4 * first);
                part[i] = pair.first;
                part[i + 4] = pair.second;
            } else {
                part[i] = load_each<V>(from + i * V::slices, offset + 4 * first);
            }
        }
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < at_once; i += 4) {
            transpose(part[i], part[i + 1], part[i + 2], part[i + 3]);
        }
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < at_once; ++i) {
            words[first + i] = part[i];
        }
    }
}

template <vector V, std::size_t Count>
HASHLANES_INLINE void store_words(const std::array<V, Count>& words, std::byte* const* to,
                                  std::size_t offset) {
    HASHLANES_UNROLL
    for (std::size_t first = 0; first < Count; first += 4) {
        std::array<V, 4> part{words[first], words[first + 1], words[first + 2], words[first + 3]};
        transpose(part[0], part[1], part[2], part[3]);
        HASHLANES_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
            store_each(to + i * V::slices, offset + 4 * first, part[i]);
        }
    }
}
