#pragma once

// Reflected CRCs of up to 64 bits. The state is the register, as a little-endian 64-bit word.

#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/dispatch.hpp>
#include <hashlanes/detail/endian.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

// Arithmetic modulo a polynomial, on `Word`s whose top bit stands for 1 and lowest bit for the
// highest power of x. `Reflected` is the polynomial without its leading term.
template <class Word, Word Reflected>
struct crc_polynomial {
    using word = Word;
    static constexpr Word reflected = Reflected;
    static constexpr Word one = ~(~Word{0} >> 1);

    static constexpr Word times_x(Word value) {
        return value >> 1 ^ (Reflected & (0 - (value & 1)));
    }

    static constexpr Word multiply(Word left, Word right) {
        Word product = 0;
        for (; left != 0; left <<= 1, right = times_x(right)) {
            product ^= (left & one) != 0 ? right : 0;
        }
        return product;
    }

    static constexpr Word power(Word base, std::uint64_t exponent) {
        Word result = one;
        for (; exponent != 0; exponent >>= 1, base = multiply(base, base)) {
            result = (exponent & 1) != 0 ? multiply(result, base) : result;
        }
        return result;
    }
};

// Makes a kernel of `Method::update`, which takes the register over any number of bytes.
template <class Polynomial, class Method>
struct crc_kernel {
    using word = typename Polynomial::word;

    static constexpr std::size_t lanes = 1;
    // Any size would do for a block. This one makes a hasher collect small pieces.
    static constexpr geometry shape{128, 8};
    static constexpr std::size_t setup_size = shape.state_size;

    static consteval bytes<setup_size> initial_setup() {
        bytes<setup_size> setup{};
        store_little(setup.data(), ~word{0});
        return setup;
    }

    static constexpr void absorb(const job* jobs, std::size_t size) {
        store_little<std::uint64_t>(
            jobs->out, Method::update(load_little<word>(jobs->state), jobs->data, size));
    }

    template <class Jobs>
    static constexpr void finish(Jobs jobs) {
        const job rest = jobs[0];
        store_big<word>(rest.out,
                        ~Method::update(load_little<word>(rest.state), rest.data, rest.size));
    }
};

// Eight bytes at a time, by tables: `table[n][b]` is what byte b leaves after n more bytes.
template <class Polynomial>
class crc_by_table {
    using word = typename Polynomial::word;

public:
    static constexpr word update(word crc, const std::byte* data, std::size_t size) {
        for (; size >= 8; data += 8, size -= 8) {
            const std::uint64_t eight = load_little<std::uint64_t>(data) ^ crc;
            crc = 0;
            HASHLANES_UNROLL
            for (std::size_t i = 0; i < 8; ++i) {
                crc ^= table[7 - i][eight >> 8 * i & 0xff];
            }
        }
        for (; size > 0; ++data, --size) {
            crc = crc >> 8 ^ table[0][(crc ^ std::to_integer<word>(*data)) & 0xff];
        }
        return crc;
    }

private:
    static constexpr auto table = [] {
        std::array<std::array<word, 256>, 8> all{};
        word of_bit = 1;
        for (auto& row : all) {
            for (std::size_t bit = 128; bit != 0; bit /= 2) {
                row[bit] = of_bit = Polynomial::times_x(of_bit);
            }
            for (std::size_t byte = 1; byte < row.size(); ++byte) {
                const std::size_t without_lowest = byte & (byte - 1);
                row[byte] = row[without_lowest] ^ row[byte ^ without_lowest];
            }
        }
        return all;
    }();
};

template <class Polynomial>
using portable_crc_kernel = crc_kernel<Polynomial, crc_by_table<Polynomial>>;

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
