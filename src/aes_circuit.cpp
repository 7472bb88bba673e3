// The AES S-box without a table. Inverting in GF(256) takes few gates when that field is built as
// three quadratic extensions of GF(2). The compiler finds the change of basis.

#include <hashlanes/detail/simd/portable_aes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace hashlanes::detail::portable {
namespace {

// One bit of each of many bytes.
struct gf2 {
    static constexpr std::size_t bits = 1;
    std::uint64_t plane;

    static constexpr gf2 nu() { return {~std::uint64_t{0}}; }
    static constexpr gf2 load(const std::uint64_t* planes) { return {*planes}; }
    constexpr void save(std::uint64_t* planes) const { *planes = plane; }

    constexpr gf2 operator+(gf2 other) const { return {plane ^ other.plane}; }
    constexpr gf2 operator*(gf2 other) const { return {plane & other.plane}; }
    [[nodiscard]] constexpr gf2 inverse() const { return *this; }
};

// `high * t + low`, where t^2 = t + Half::nu().
template <class Half>
struct extension {
    static constexpr std::size_t bits = 2 * Half::bits;
    Half high;
    Half low;

    // An element of trace 1, which makes the next polynomial irreducible.
    static constexpr extension nu() { return {Half::nu(), {}}; }

    HASHLANES_INLINE static constexpr extension load(const std::uint64_t* planes) {
        return {Half::load(planes + Half::bits), Half::load(planes)};
    }

    HASHLANES_INLINE constexpr void save(std::uint64_t* planes) const {
        high.save(planes + Half::bits);
        low.save(planes);
    }

    HASHLANES_INLINE constexpr extension operator+(const extension& other) const {
        return {high + other.high, low + other.low};
    }

    HASHLANES_INLINE constexpr extension operator*(const extension& other) const {
        const Half lows = low * other.low;
        return {(high + low) * (other.high + other.low) + lows,
                Half::nu() * (high * other.high) + lows};
    }

    [[nodiscard]] HASHLANES_INLINE constexpr extension inverse() const {
        const Half scale = (Half::nu() * (high * high) + low * (high + low)).inverse();
        return {high * scale, (high + low) * scale};
    }
};

using gf256 = extension<extension<extension<gf2>>>;
using planes = std::array<std::uint64_t, 8>;
using matrix = std::array<std::uint8_t, 8>; // The image of each bit.

HASHLANES_INLINE constexpr planes operator*(const matrix& map, const planes& in) {
    planes out{};
    HASHLANES_UNROLL
    for (std::size_t from = 0; from < 8; ++from) {
        HASHLANES_UNROLL
        for (std::size_t to = 0; to < 8; ++to) {
            out[to] ^= (map[from] >> to & 1) != 0 ? in[from] : 0;
        }
    }
    return out;
}

constexpr unsigned image(const matrix& map, unsigned byte) {
    unsigned result = 0;
    for (std::size_t bit = 0; bit < 8; ++bit) {
        result ^= (byte >> bit & 1) * map[bit];
    }
    return result;
}

constexpr std::uint8_t tower_product(unsigned x, unsigned y) {
    planes left{};
    planes right{};
    for (std::size_t bit = 0; bit < 8; ++bit) {
        left[bit] = x >> bit & 1;
        right[bit] = y >> bit & 1;
    }
    (gf256::load(left.data()) * gf256::load(right.data())).save(left.data());
    std::uint64_t product = 0;
    for (std::size_t bit = 0; bit < 8; ++bit) {
        product |= (left[bit] & 1) << bit;
    }
    return static_cast<std::uint8_t>(product);
}

// Sends x to a root of the AES polynomial, x^8 + x^4 + x^3 + x + 1.
constexpr matrix into_tower = [] {
    for (unsigned root = 64;; ++root) {
        matrix powers{1};
        for (std::size_t i = 1; i < powers.size(); ++i) {
            powers[i] = tower_product(powers[i - 1], root);
        }
        if (tower_product(powers[7], root) == image(powers, 0x1b)) {
            return powers;
        }
    }
}();

// The way back, followed by the linear part of the S-box's affine map.
constexpr matrix out_of_tower = [] {
    matrix map{};
    for (unsigned byte = 1; byte < 256; ++byte) {
        if (const unsigned in_tower = image(into_tower, byte); std::has_single_bit(in_tower)) {
            map[static_cast<std::size_t>(std::countr_zero(in_tower))] = sbox_linear_map(byte);
        }
    }
    return map;
}();

} // namespace

v128 sub_bytes_by_circuit(v128 x) noexcept {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    planes bits;
    HASHLANES_UNROLL
    for (std::size_t bit = 0; bit < 8; ++bit) {
        bits[bit] = (x.low >> bit & each_byte) | (x.high >> bit & each_byte) << 1;
    }
    gf256::load((into_tower * bits).data()).inverse().save(bits.data());
    bits = out_of_tower * bits;

    v128 result{0x63 * each_byte, 0x63 * each_byte};
    HASHLANES_UNROLL
    for (std::size_t bit = 0; bit < 8; ++bit) {
        result.low ^= (bits[bit] & each_byte) << bit;
        result.high ^= (bits[bit] >> 1 & each_byte) << bit;
    }
    return result;
}

} // namespace hashlanes::detail::portable
