// Operations on words, for plain integers and for vectors alike. A vector header overloads those
// that its instruction set does better.

// In bytes. The words of a vector have 32 bits unless it says otherwise.
template <class Word>
inline constexpr std::size_t word_size = std::is_integral_v<Word> ? sizeof(Word) : 4;

// How many streams a kernel carries if it keeps one word of each in a `Word`.
template <class Word>
inline constexpr std::size_t word_lanes = sizeof(Word) / word_size<Word>;

template <int Bits, std::unsigned_integral Word>
HASHLANES_INLINE constexpr Word shift_left(Word x) {
    return x << Bits;
}

template <int Bits, std::unsigned_integral Word>
HASHLANES_INLINE constexpr Word shift_right(Word x) {
    return x >> Bits;
}

HASHLANES_INLINE constexpr std::uint32_t and_not(std::uint32_t x, std::uint32_t y) {
    return x & ~y;
}

// The same value, but computed here: compilers otherwise regroup sums onto the critical path.
template <class Scalar>
    requires std::is_scalar_v<Scalar>
HASHLANES_INLINE constexpr Scalar opaque(Scalar x) {
    if constexpr (!std::is_same_v<Scalar, std::uint64_t> ||
                  sizeof(void*) == 8) { // Or it would take a pair of registers.
        if (!std::is_constant_evaluated()) {
            HASHLANES_HIDE("r", x);
        }
    }
    return x;
}

// The same object, but read and written in memory, which leaves the registers to others.
template <class T>
HASHLANES_INLINE constexpr T& in_memory(T& object) {
    T* address = &object;
    if (!std::is_constant_evaluated()) {
        HASHLANES_PIN("r", address);
    }
    return *address;
}

template <int Bits, class Word>
HASHLANES_INLINE constexpr Word rotate_left(Word x) {
    return shift_left<Bits>(x) | shift_right<int{8 * word_size<Word>} - Bits>(x);
}

template <int Bits, class Word>
HASHLANES_INLINE constexpr Word rotate_right(Word x) {
    return rotate_left<int{8 * word_size<Word>} - Bits>(x);
}

template <class Word>
HASHLANES_INLINE constexpr Word swap_bytes(Word x) {
    const Word even{0x00ff00ffU};
    return rotate_left<16>(shift_left<8>(x & even) | (shift_right<8>(x) & even));
}

HASHLANES_INLINE constexpr std::uint64_t swap_bytes(std::uint64_t x) { return reverse_bytes(x); }

// Each bit from `x` where `mask` has a one, from `y` elsewhere.
template <class Word>
HASHLANES_INLINE constexpr Word choose(Word mask, Word x, Word y) {
    return (mask & (x ^ y)) ^ y;
}

// Compilers would turn the form above into three instructions that all come after `mask`.
HASHLANES_INLINE constexpr std::uint64_t choose(std::uint64_t mask, std::uint64_t x,
                                                std::uint64_t y) {
    return opaque(opaque(x ^ y) & mask) ^ y;
}

// `sum + choose(mask, x, y)`, with the least work after `x` arrives.
template <class Word>
HASHLANES_INLINE constexpr Word add_chosen(Word sum, Word mask, Word x, Word y) {
    return opaque(sum + and_not(y, mask)) + (mask & x);
}

// In this form, one SHA-256 round's `x ^ y` is the next one's `y ^ z`.
template <class Word>
HASHLANES_INLINE constexpr Word majority(Word x, Word y, Word z) {
    return ((x ^ y) & (y ^ z)) ^ y;
}

// Pass the operand that arrives last as `x`.
template <class Word>
HASHLANES_INLINE constexpr Word xor3(Word x, Word y, Word z) {
    return x ^ opaque(y ^ z);
}

template <class Word>
HASHLANES_INLINE constexpr Word xor_and_not(Word x, Word y, Word z) {
    return x ^ and_not(y, z);
}

// Integers may lack an and-not instruction, and `z` arrives last.
HASHLANES_INLINE constexpr std::uint32_t xor_and_not(std::uint32_t x, std::uint32_t y,
                                                     std::uint32_t z) {
    return opaque(x ^ y) ^ (y & z);
}

// The one-lane case of the transposing loads and stores.
template <std::unsigned_integral Word, std::size_t Count>
HASHLANES_INLINE constexpr void load_words(std::array<Word, Count>& words,
                                           const std::byte* const* rows, std::size_t offset) {
    HASHLANES_UNROLL
    for (std::size_t i = 0; i < Count; ++i) {
        words[i] = load_little<Word>(rows[0] + offset + sizeof(Word) * i);
    }
}

template <std::unsigned_integral Word, std::size_t Count>
HASHLANES_INLINE constexpr void store_words(const std::array<Word, Count>& words,
                                            std::byte* const* rows, std::size_t offset) {
    HASHLANES_UNROLL
    for (std::size_t i = 0; i < Count; ++i) {
        store_little(rows[0] + offset + sizeof(Word) * i, words[i]);
    }
}

// Integers take their constants as immediates. Vectors do best with a broadcast from memory, which
// compilers use only if they cannot see the values.
template <class Word, std::size_t Count>
HASHLANES_INLINE constexpr const std::uint32_t*
round_constants(const std::array<std::uint32_t, Count>& table) {
    return word_lanes<Word> == 1 ? table.data() : opaque(table.data());
}

// `Count` words for each of several groups of lanes.
template <class Word, std::size_t Groups, std::size_t Count>
using word_groups = std::array<std::array<Word, Count>, Groups>;
