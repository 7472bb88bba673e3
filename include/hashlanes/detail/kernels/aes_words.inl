// Moves the 16-byte words of keys, states and blocks between memory and slices.

// Where words come from: each lane's own, one for all lanes, or consecutive words of one stream's.
enum class word_source : std::uint8_t { each_lane, shared, consecutive };

// Loads a word only when it is used, since all of them at once would spill.
template <class V, word_source Source = word_source::each_lane>
struct stored_words {
    const std::byte* const* from;
    std::size_t start;

    HASHLANES_INLINE constexpr V operator[](std::size_t index) const {
        const std::size_t offset = start + 16 * index;
        if constexpr (Source == word_source::each_lane) {
            return load_each<V>(from, offset);
        } else if constexpr (Source == word_source::shared) {
            return load_repeated<V>(from[0] + offset);
        } else {
            return V::load(from[0] + offset);
        }
    }

    [[nodiscard]] HASHLANES_INLINE constexpr vector_pair<V> pair(std::size_t index) const
        requires(Source == word_source::each_lane)
    {
        return load_each_pair<V>(from, start + 16 * index);
    }
};

// Words that were just stored a slice at a time. A load that spanned two of them would stall.
template <class V>
struct fresh_words {
    const std::byte* const* from;
    std::size_t start;

    HASHLANES_INLINE constexpr V operator[](std::size_t index) const {
        return load_each<V>(from, start + 16 * index);
    }

    [[nodiscard]] HASHLANES_INLINE constexpr vector_pair<V> pair(std::size_t index) const {
        return {(*this)[index], (*this)[index + 1]};
    }
};

template <class V>
struct zero_words {
    [[nodiscard]] HASHLANES_INLINE constexpr vector_pair<V> pair(std::size_t) const {
        return {zero<V>(), zero<V>()};
    }
};

template <class... V>
HASHLANES_INLINE constexpr void store_aes_words(std::byte* const* to, V... words) {
    std::size_t index = 0;
    (store_each(to, 16 * index++, words), ...);
}
