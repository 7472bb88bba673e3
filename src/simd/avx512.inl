// AVX-512: four slices, and for every width a rotation, three-input logic and masked loads.

#include "simd/avx2.inl"

struct v512 {
    using half = v256;
    static constexpr std::size_t slices = 4;

    __m512i raw;

    v512() = default;
    HASHLANES_INLINE explicit v512(__m512i value) { raw = value; }
    HASHLANES_INLINE explicit v512(std::uint32_t word) {
        raw = _mm512_set1_epi32(static_cast<int>(word));
    }

    HASHLANES_INLINE static v512 load(const std::byte* from) {
        return v512{_mm512_loadu_si512(reinterpret_cast<const __m512i*>(from))};
    }

    HASHLANES_INLINE static v512 before_zeros(v128 first) {
        return v512{_mm512_zextsi128_si512(first.raw)};
    }

    // Zeros, and then from 1 to 64 bytes. Nothing before `from` is read.
    HASHLANES_INLINE static v512 load_after_zeros(const std::byte* from, std::size_t size) {
        const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(from) + size - 64;
        return v512{_mm512_maskz_loadu_epi8(~std::uint64_t{0} << (64 - size),
                                            reinterpret_cast<void*>(start))}; // NOLINT(*-to-ptr)
    }

    HASHLANES_INLINE static v512 repeat64(std::uint64_t word) {
        return v512{_mm512_set1_epi64(static_cast<long long>(word))};
    }

    HASHLANES_INLINE static v512 load_repeated(const std::byte* from) {
        return v512{_mm512_broadcast_i32x4(v128::load(from).raw)};
    }
};

HASHLANES_INLINE void store(std::byte* to, v512 x) {
    _mm512_storeu_si512(reinterpret_cast<__m512i*>(to), x.raw);
}

HASHLANES_INLINE v512 opaque(v512 x) {
    HASHLANES_HIDE("v", x.raw);
    return x;
}

HASHLANES_INLINE v512 in_order(v512 x) {
    HASHLANES_AWAIT("v", x.raw);
    return x;
}

HASHLANES_INLINE v512 operator+(v512 x, v512 y) { return v512{_mm512_add_epi32(x.raw, y.raw)}; }
HASHLANES_INLINE v512 operator-(v512 x, v512 y) { return v512{_mm512_sub_epi32(x.raw, y.raw)}; }
HASHLANES_INLINE v512 operator^(v512 x, v512 y) { return v512{_mm512_xor_si512(x.raw, y.raw)}; }
HASHLANES_INLINE v512 operator|(v512 x, v512 y) { return v512{_mm512_or_si512(x.raw, y.raw)}; }
HASHLANES_INLINE v512 add64(v512 x, v512 y) { return v512{_mm512_add_epi64(x.raw, y.raw)}; }
HASHLANES_INLINE v512 multiply_even(v512 x, v512 y) { return v512{_mm512_mul_epu32(x.raw, y.raw)}; }
HASHLANES_INLINE v512 odd_words(v512 x) { return v512{_mm512_srli_epi64(x.raw, 32)}; }
HASHLANES_INLINE v512 zip_low32(v512 x, v512 y) {
    return v512{_mm512_unpacklo_epi32(x.raw, y.raw)};
}
HASHLANES_INLINE v512 zip_high32(v512 x, v512 y) {
    return v512{_mm512_unpackhi_epi32(x.raw, y.raw)};
}
HASHLANES_INLINE v512 zip_low64(v512 x, v512 y) {
    return v512{_mm512_unpacklo_epi64(x.raw, y.raw)};
}
HASHLANES_INLINE v512 zip_high64(v512 x, v512 y) {
    return v512{_mm512_unpackhi_epi64(x.raw, y.raw)};
}

template <int Bits>
HASHLANES_INLINE v512 shift_right(v512 x) {
    return v512{_mm512_srli_epi32(x.raw, Bits)};
}

template <int Bits>
HASHLANES_INLINE v512 shift_right64(v512 x) {
    return v512{_mm512_srli_epi64(x.raw, Bits)};
}

template <int A, int B, int C, int D>
HASHLANES_INLINE v512 permute_words(v512 x) {
    return v512{
        _mm512_shuffle_epi32(x.raw, static_cast<_MM_PERM_ENUM>(A | B << 2 | C << 4 | D << 6))};
}

HASHLANES_INLINE v512 shuffle_bytes(v512 x, v512 sources) {
    return v512{_mm512_shuffle_epi8(x.raw, sources.raw)};
}

HASHLANES_INLINE v512 swap_bytes(v512 x) { return shuffle_bytes(x, swapped_words); }

HASHLANES_INLINE v512 join(v256 low, v256 high) {
    return v512{_mm512_inserti64x4(_mm512_castsi256_si512(low.raw), high.raw, 1)};
}

HASHLANES_INLINE v256 low_half(v512 x) { return v256{_mm512_castsi512_si256(x.raw)}; }
HASHLANES_INLINE v256 high_half(v512 x) { return v256{_mm512_extracti64x4_epi64(x.raw, 1)}; }

// Slices 0 and 2, or 1 and 3, of `x` and then of `y`.
HASHLANES_INLINE v512 even_slices(v512 x, v512 y) {
    return v512{_mm512_shuffle_i64x2(x.raw, y.raw, 0x88)};
}
HASHLANES_INLINE v512 odd_slices(v512 x, v512 y) {
    return v512{_mm512_shuffle_i64x2(x.raw, y.raw, 0xdd)};
}

// Slice j of result i is slice i of argument j.
HASHLANES_INLINE std::array<v512, 4> transposed_slices(v512 a, v512 b, v512 c, v512 d) {
    const v512 ab_even = even_slices(a, b);
    const v512 ab_odd = odd_slices(a, b);
    const v512 cd_even = even_slices(c, d);
    const v512 cd_odd = odd_slices(c, d);
    return {even_slices(ab_even, cd_even), even_slices(ab_odd, cd_odd),
            odd_slices(ab_even, cd_even), odd_slices(ab_odd, cd_odd)};
}

// Word i of the result is word `sources[i]` of `x`, or from 16 on, of `y`.
HASHLANES_INLINE v512 pick_words(v512 x, v512 y, v512 sources) {
    return v512{_mm512_permutex2var_epi32(x.raw, sources.raw, y.raw)};
}

// The constraint makes these win over their namesakes in words.inl and avx2.inl.
template <vector V>
HASHLANES_INLINE V swap_slices_and_words(V x) {
    static constexpr std::array<std::uint32_t, 16> order{5,  4,  7,  6,  1, 0, 3,  2,
                                                         13, 12, 15, 14, 9, 8, 11, 10};
    // Opaque, or clang splits it into two shuffles again.
    const V sources = V::load(opaque(reinterpret_cast<const std::byte*>(order.data())));
    if constexpr (V::slices == 2) {
        return V{_mm256_permutexvar_epi32(sources.raw, x.raw)};
    } else {
        return V{_mm512_permutexvar_epi32(sources.raw, x.raw)};
    }
}

template <vector V>
HASHLANES_INLINE V rotate_by(V x, V bits) {
    if constexpr (V::slices == 2) {
        return V{_mm256_rolv_epi32(x.raw, bits.raw)};
    } else {
        return V{_mm512_rolv_epi32(x.raw, bits.raw)};
    }
}

template <int Bits, vector V>
HASHLANES_INLINE V rotate_left64(V x) {
    if constexpr (V::slices == 1) {
        return V{_mm_rol_epi64(x.raw, Bits)};
    } else if constexpr (V::slices == 2) {
        return V{_mm256_rol_epi64(x.raw, Bits)};
    } else {
        return V{_mm512_rol_epi64(x.raw, Bits)};
    }
}

template <int Bits, vector Word>
HASHLANES_INLINE constexpr Word rotate_left(Word x) {
    if constexpr (Word::slices == 1) {
        return Word{_mm_rol_epi32(x.raw, Bits)};
    } else if constexpr (Word::slices == 2) {
        return Word{_mm256_rol_epi32(x.raw, Bits)};
    } else {
        return Word{_mm512_rol_epi32(x.raw, Bits)};
    }
}

// `Table` is the function's value on x = 0xf0, y = 0xcc and z = 0xaa. On Zen 5 the result comes
// soonest after `x`, so the functions below put there the operand that arrives last.
template <int Table, vector Word>
HASHLANES_INLINE Word bitwise(Word x, Word y, Word z) {
    if constexpr (Word::slices == 1) {
        return Word{_mm_ternarylogic_epi32(x.raw, y.raw, z.raw, Table)};
    } else if constexpr (Word::slices == 2) {
        return Word{_mm256_ternarylogic_epi32(x.raw, y.raw, z.raw, Table)};
    } else {
        return Word{_mm512_ternarylogic_epi32(x.raw, y.raw, z.raw, Table)};
    }
}

template <vector Word>
HASHLANES_INLINE constexpr Word choose(Word mask, Word x, Word y) {
    return bitwise<0xca>(mask, x, y);
}

template <vector Word>
HASHLANES_INLINE constexpr Word add_chosen(Word sum, Word mask, Word x, Word y) {
    return sum + bitwise<0xe2>(x, mask, y);
}

template <vector Word>
HASHLANES_INLINE constexpr Word majority(Word x, Word y, Word z) {
    return bitwise<0xe8>(x, y, z);
}

template <vector Word>
HASHLANES_INLINE constexpr Word xor3(Word x, Word y, Word z) {
#ifdef HASHLANES_MEMORY_SANITIZER // It takes three-input logic on a secret for a branch.
    return x ^ y ^ z;
#else
    return bitwise<0x96>(x, y, z);
#endif
}

template <vector Word>
HASHLANES_INLINE constexpr Word xor_and_not(Word x, Word y, Word z) {
    return bitwise<0xc6>(z, x, y);
}

// `x` with its first `size` bytes, fewer than all, replaced by those at `from`. Masked-off bytes
// are not read, even across a page boundary.
template <vector V>
HASHLANES_INLINE V load_over(V x, const std::byte* from, std::size_t size) {
    // Opaque, so that compilers make the mask in one instruction.
    const std::uint64_t mask = opaque(~std::uint64_t{0}) & ((std::uint64_t{1} << size) - 1);
    if constexpr (V::slices == 1) {
        return V{_mm_mask_loadu_epi8(x.raw, static_cast<__mmask16>(mask), from)};
    } else if constexpr (V::slices == 2) {
        return V{_mm256_mask_loadu_epi8(x.raw, static_cast<__mmask32>(mask), from)};
    } else {
        return V{_mm512_mask_loadu_epi8(x.raw, mask, from)};
    }
}

// In place of tails.inl.
template <std::size_t Size, std::uint8_t Marker>
HASHLANES_INLINE void copy_padded(std::byte* to, const std::byte* from, std::size_t size) {
    if constexpr (Size > 64) {
        HASHLANES_UNROLL
        for (std::size_t at = 0; at < Size; at += 64) {
            const std::size_t skipped = size < at ? size : at;
            const std::size_t taken = size - skipped < 64 ? size - skipped : 64;
            const std::uint64_t mask = (std::uint64_t{taken < 64} << taken % 64) - 1;
            const v512 marker =
                v512::load(marker_window<Marker>.data() + (size < at ? 128 : 64 - taken));
            store(to + at, v512{_mm512_mask_loadu_epi8(marker.raw, mask, from + skipped)});
        }
    } else {
        using V = std::conditional_t<Size == 64, v512, std::conditional_t<Size == 32, v256, v128>>;
        store(to, load_over(V::load(marker_window<Marker>.data() + 64 - size), from, size));
    }
}
