#pragma once

#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/endian.hpp>
#include <hashlanes/detail/error.hpp>
#include <hashlanes/detail/hex.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

class HASHLANES_TYPE any_algorithm;

namespace detail {
struct unwritten {}; // Asks for a digest that a kernel is about to fill.
} // namespace detail

/// The output of `Algorithm`. Digests of different algorithms are different types. Except for
/// `any_algorithm`, it is exactly its bytes. It may be hashed like any other bytes.
template <class Algorithm>
class HASHLANES_TYPE digest {
    static constexpr std::size_t capacity = Algorithm::traits::max_digest_size;
    static constexpr bool size_varies = std::is_same_v<Algorithm, any_algorithm>;

public:
    /// All zeros; for `any_algorithm`, empty.
    constexpr digest() noexcept : storage_{} {}
    constexpr explicit digest(detail::unwritten) noexcept {}

    template <detail::byte_range Bytes>
    [[nodiscard]] HASHLANES_HIDDEN static constexpr std::optional<digest>
    from_bytes(const Bytes& source) noexcept {
        const auto input = detail::span_of(source);
        if (!can_hold(input.size())) {
            return std::nullopt;
        }
        digest result;
        detail::copy_bytes(input, storage_for(result, input.size()));
        return result;
    }

    /// Takes either case, and nothing but hex digits.
    [[nodiscard]] HASHLANES_HIDDEN static constexpr std::optional<digest>
    from_hex(std::string_view text) noexcept {
        const std::size_t size = text.size() / 2;
        digest result;
        if (!can_hold(size) || !detail::from_hex(text, {storage_for(result, size), size})) {
            return std::nullopt;
        }
        return result;
    }

    [[nodiscard]] constexpr auto bytes() const& noexcept {
        if constexpr (size_varies) {
            return std::span{storage_}.first(std::to_integer<std::size_t>(storage_.back()));
        } else {
            return std::span{storage_};
        }
    }

    [[nodiscard]] constexpr auto bytes() const&& noexcept {
        if constexpr (size_varies) {
            return detail::owned_bytes<capacity>{bytes()};
        } else {
            return storage_;
        }
    }

    [[nodiscard]] HASHLANES_HIDDEN std::string hex() const { return detail::to_hex(bytes()); }

    /// Writes `hex()` to the start of `buffer` and views it there. Throws if it does not fit.
    // NOLINTNEXTLINE(modernize-use-nodiscard): the buffer is a result too.
    HASHLANES_HIDDEN constexpr std::string_view to_hex(std::span<char> buffer) const {
        if (buffer.size() < 2 * bytes().size()) {
            detail::fail("hashlanes: to_hex needs room for two digits per byte");
        }
        if (std::is_constant_evaluated()) {
            detail::spell_hex_bytewise(bytes(), buffer.data());
        } else {
            detail::spell_hex(bytes(), buffer.data());
        }
        return {buffer.data(), 2 * bytes().size()};
    }

    /// A 64-bit digest as a number: a CRC's own, or else little-endian, as HighwayHash defines it.
    [[nodiscard]] constexpr std::uint64_t to_uint64() const noexcept
        requires(capacity == sizeof(std::uint64_t))
    {
        constexpr bool is_crc = requires { typename Algorithm::polynomial; };
        return is_crc ? detail::load_big<std::uint64_t>(storage_.data())
                      : detail::load_little<std::uint64_t>(storage_.data());
    }

    /// Takes constant time, so it is safe on tags.
    friend constexpr bool operator==(const digest& left, const digest& right) noexcept {
        return detail::equal_bytes(left.bytes(), right.bytes());
    }

    /// For sorted containers. Not constant-time.
    friend constexpr std::strong_ordering operator<=>(const digest& left,
                                                      const digest& right) noexcept {
        const std::span<const std::byte> x = left.bytes();
        const std::span<const std::byte> y = right.bytes();
        for (std::size_t i = 0; i < x.size() && i < y.size(); ++i) {
            if (x[i] != y[i]) {
                return x[i] <=> y[i];
            }
        }
        return x.size() <=> y.size();
    }

private:
    static constexpr bool can_hold(std::size_t size) noexcept {
        if constexpr (size_varies) {
            return size > 0 && size <= capacity;
        } else {
            return size == capacity;
        }
    }

    friend constexpr std::span<const std::byte> contents_of(const digest& self) noexcept {
        return self.bytes();
    }

    // Where a kernel may write `size` bytes of digest.
    friend constexpr std::byte* storage_for(digest& self,
                                            [[maybe_unused]] std::size_t size) noexcept {
        if constexpr (size_varies) {
            self.storage_.back() = static_cast<std::byte>(size);
        }
        return self.storage_.data();
    }

    detail::bytes<capacity + (size_varies ? 1 : 0)> storage_; // The extra byte is the size.
};

} // namespace hashlanes
HASHLANES_END_HIDDEN

template <class Algorithm>
struct std::hash<hashlanes::digest<Algorithm>> { // NOLINT(cert-dcl58-cpp): it is for our type.
    std::size_t operator()(const hashlanes::digest<Algorithm>& value) const noexcept {
        const auto bytes = value.bytes();
        return std::hash<std::string_view>{}(
            {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
};
