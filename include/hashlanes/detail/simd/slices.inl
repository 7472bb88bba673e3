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
