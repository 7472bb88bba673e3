// CubeHash layouts for too few streams to give each word a register.

#include <hashlanes/detail/kernels/cubehash.inl>

template <std::size_t Bit, class V>
HASHLANES_INLINE V flip_in_slice(V x) {
    return permute_words < Bit, Bit ^ 1, Bit ^ 2, Bit ^ 3 > (x);
}

// Each half is `Registers` vectors, and `Placing` says where a stream's words sit in them.
template <class V, std::size_t Registers, class Placing>
struct cubehash_rows : Placing {
    using half = std::array<V, Registers>;
    static constexpr bool any_parameters = false;
    static constexpr bool exceeds_registers = false;
    static constexpr std::size_t lanes = Placing::lanes;
    static constexpr std::size_t row_size = 64 / Registers;

    half low;
    half high;

    HASHLANES_INLINE void load(const rows<lanes>& from) {
        HASHLANES_UNROLL
        for (std::size_t r = 0; r < Registers; ++r) {
            low[r] = Placing::load_row(from.data(), r * row_size);
            high[r] = Placing::load_row(from.data(), 64 + r * row_size);
        }
    }

    HASHLANES_INLINE void save(const std::array<std::byte*, lanes>& to) const {
        HASHLANES_UNROLL
        for (std::size_t r = 0; r < Registers; ++r) {
            Placing::store_row(to.data(), r * row_size, low[r]);
            Placing::store_row(to.data(), 64 + r * row_size, high[r]);
        }
    }

    HASHLANES_INLINE void mix_in(const rows<lanes>& data, std::size_t at) {
        HASHLANES_UNROLL
        for (std::size_t r = 0; r < Registers / 2; ++r) {
            low[r] = low[r] ^ Placing::load_row(data.data(), at + r * row_size);
        }
    }

    HASHLANES_INLINE void set_final_flag() {
        rows<lanes> flag;
        flag.fill(marker_window<1>.data() + 64 - (row_size - 4));
        high.back() = high.back() ^ Placing::load_row(flag.data(), 0);
    }
};

// One stream per slice, four words at a time.
template <class V>
struct stream_per_slice {
    static constexpr std::size_t lanes = V::slices;

    template <std::size_t Bit>
    HASHLANES_INLINE static V flip(V x) {
        return flip_in_slice<Bit>(x);
    }

    HASHLANES_INLINE static V load_row(const std::byte* const* from, std::size_t offset) {
        return load_each<V>(from, offset);
    }

    HASHLANES_INLINE static void store_row(std::byte* const* to, std::size_t offset, V x) {
        store_each(to, offset, x);
    }
};

// One stream in two slices. Crossing them is slow, so index bit 2 selects the slice: its flip is
// the one that has time to spare.
template <class V>
struct stream_in_two_slices {
    static constexpr std::size_t lanes = 1;

    template <std::size_t Bit>
    HASHLANES_INLINE static V flip(V x) {
        const V within = flip_in_slice < (Bit & 1) | (Bit & 4) / 2 > (x);
        return (Bit & 2) != 0 ? swap_slices(within) : within;
    }

    HASHLANES_INLINE static V load_row(const std::byte* const* from, std::size_t offset) {
        return swap_middle64(V::load(from[0] + offset));
    }

    HASHLANES_INLINE static void store_row(std::byte* const* to, std::size_t offset, V x) {
        store(to[0] + offset, swap_middle64(x));
    }
};

template <class V>
using cubehash_lanes = cubehash_kernel<cubehash_words<V>>;

template <class V>
using cubehash_slices = cubehash_kernel<cubehash_rows<V, 4, stream_per_slice<V>>>;

template <class V>
using cubehash_stream = cubehash_kernel<cubehash_rows<V, 2, stream_in_two_slices<V>>>;
