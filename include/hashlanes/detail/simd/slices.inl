// A vector is one, two or four 128-bit slices. Nearly every instruction treats them separately, so
// a slice can carry a stream of its own. Here they are moved in and out, for any width.

template <std::size_t Lanes>
using rows = std::array<const std::byte*, Lanes>;

// One field of each job. The copy tells the compiler that a kernel's stores cannot change it.
template <std::size_t Lanes, class Jobs, class Field>
HASHLANES_INLINE constexpr std::array<Field, Lanes> each(Jobs jobs, Field job::* field) {
    std::array<Field, Lanes> values;
    HASHLANES_UNROLL
    for (std::size_t lane = 0; lane < Lanes; ++lane) {
        values[lane] = jobs[lane].*field;
    }
    return values;
}

// The same value. A vector overloads this to have it computed in the order of the source.
template <class V>
HASHLANES_INLINE constexpr V in_order(V x) {
    return x;
}

template <class V>
HASHLANES_INLINE constexpr V join_slices(const v128* slices) {
    if constexpr (V::slices == 1) {
        return slices[0];
    } else {
        using half = typename V::half;
        return join(join_slices<half>(slices), join_slices<half>(slices + half::slices));
    }
}

template <class V>
HASHLANES_INLINE constexpr V load_repeated(const std::byte* from) {
    if constexpr (V::slices == 1) {
        return V::load(from);
    } else {
        return V::load_repeated(from);
    }
}

// As many bytes as a `Part` holds from each row, side by side.
template <class V, class Part = v128>
HASHLANES_INLINE constexpr V load_each(const std::byte* const* from, std::size_t offset) {
    if constexpr (V::slices == Part::slices) {
        return V::load(from[0] + offset);
    } else if constexpr (V::slices == 2) {
        return V::load_halves(from[0] + offset, from[1] + offset);
    } else {
        using half = typename V::half;
        return join(load_each<half, Part>(from, offset),
                    load_each<half, Part>(from + half::slices / Part::slices, offset));
    }
}

template <class Part = v128, class V>
HASHLANES_INLINE constexpr void store_each(std::byte* const* to, std::size_t offset, V x) {
    if constexpr (V::slices == Part::slices) {
        store(to[0] + offset, x);
    } else {
        store_each<Part>(to, offset, low_half(x));
        store_each<Part>(to + V::half::slices / Part::slices, offset, high_half(x));
    }
}

template <class V>
struct vector_pair {
    V first;
    V second;
};

// `load_each` at `offset` and at `offset + 16`, in fewer loads where slices are many.
template <class V>
HASHLANES_INLINE constexpr vector_pair<V> load_each_pair(const std::byte* const* from,
                                                         std::size_t offset) {
    if constexpr (V::slices == 4) {
        const V front = load_each<V, typename V::half>(from, offset);
        const V back = load_each<V, typename V::half>(from + 2, offset);
        return {even_slices(front, back), odd_slices(front, back)};
    } else if constexpr (V::slices == 2) {
        return V::load_halves_twice(from[0] + offset, from[1] + offset);
    } else {
        return {load_each<V>(from, offset), load_each<V>(from, offset + 16)};
    }
}

template <class V>
HASHLANES_INLINE constexpr V zero() {
    return V::load(zero_bytes.data());
}

template <class V>
HASHLANES_INLINE constexpr V shuffle_bytes(V x, const slice_pattern& sources) {
    return shuffle_bytes(x, V::load(sources.repeated.data()));
}

// The addresses need not be valid, hence the integer arithmetic.
template <std::size_t Lanes>
HASHLANES_INLINE constexpr void prefetch(const rows<Lanes>& from, std::size_t offset) {
    if (!std::is_constant_evaluated()) {
        HASHLANES_UNROLL
        for (std::size_t lane = 0; lane < Lanes; ++lane) {
            const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(from[lane]) + offset;
            HASHLANES_PREFETCH(reinterpret_cast<void*>(address)); // NOLINT(*-no-int-to-ptr)
        }
    }
}

// `size` bytes, fewer than 8, as a little-endian number. Loads overlap in place of a loop.
HASHLANES_INLINE constexpr std::uint64_t load_few(const std::byte* from, std::size_t size) {
    if (size >= 4) {
        const std::uint64_t last = load_little<std::uint32_t>(from + size - 4);
        return load_little<std::uint32_t>(from) | last << (8 * (size - 4));
    }
    if (size == 0) {
        return 0;
    }
    return std::to_integer<std::uint64_t>(from[0]) |
           std::to_integer<std::uint64_t>(from[size / 2]) << (8 * (size / 2)) |
           std::to_integer<std::uint64_t>(from[size - 1]) << (8 * (size - 1));
}

// Four words of 8 bytes that cover the last `count` of `size` bytes, for a `count` of up to 32.
// They follow each other until one would pass the end. From there on, each is the last 8 bytes.
template <class V = v128>
HASHLANES_INLINE constexpr vector_pair<V> load_cover(const std::byte* from, std::size_t size,
                                                     std::size_t count) {
    if (size < 8) [[unlikely]] {
        const std::uint64_t last = load_few(from, size) << 8 << (8 * (7 - size));
        return {V::from_halves(last, last), V::from_halves(last, last)};
    }
    std::array<std::uint64_t, 4> words;
    HASHLANES_UNROLL
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::size_t at = size - count + 8 * i;
        words[i] = load_little<std::uint64_t>(from + (i < 3 && at < size - 8 ? at : size - 8));
    }
    return {V::from_halves(words[0], words[1]), V::from_halves(words[2], words[3])};
}
