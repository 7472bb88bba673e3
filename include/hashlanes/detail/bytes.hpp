#pragma once

#include <hashlanes/detail/compiler.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

template <std::size_t Size>
using bytes = std::array<std::byte, Size>;

template <class T>
concept byte_like = std::same_as<T, std::byte> || std::same_as<T, unsigned char> ||
                    std::same_as<T, char> || std::same_as<T, char8_t>;

// A digest has an overload of its own. It is not a range, or fmt would print it as one.
template <class Range>
constexpr auto contents_of(const Range& range) noexcept -> decltype(std::span{range}) {
    return std::span{range};
}

template <class Range>
using element_of = typename decltype(contents_of(std::declval<const Range&>()))::value_type;

template <class Range>
concept byte_range = byte_like<element_of<Range>>;

template <byte_range Range>
constexpr auto span_of(const Range& range) noexcept {
    using element = element_of<Range>;
    static_assert(!std::is_array_v<Range> ||
                      !(std::same_as<element, char> || std::same_as<element, char8_t>),
                  "a string literal ends in a NUL, which would be hashed: write \"abc\"sv, or "
                  "std::span{array} to hash a whole char array");
    return std::span<const element>{contents_of(range)};
}

template <byte_range Range>
std::span<const std::byte> bytes_of(const Range& range) noexcept {
    return std::as_bytes(span_of(range));
}

template <byte_like T>
constexpr void copy_bytes(std::span<const T> from, std::byte* to) noexcept {
    if (std::is_constant_evaluated()) {
        for (const T value : from) {
            *to++ = static_cast<std::byte>(value);
        }
    } else if (from.size() == 1) { // Byte-at-a-time streaming would spend its time in the call.
        *to = static_cast<std::byte>(from[0]);
    } else if (!from.empty()) {
        std::memcpy(to, from.data(), from.size());
    }
}

// Zeroes a secret in a way that the optimiser cannot drop as a dead store.
constexpr void wipe(std::span<std::byte> secret) noexcept {
    if (std::is_constant_evaluated()) {
        // A destructor that did nothing here would be left out for globals at run time too.
        for (std::byte& first : secret.first(secret.empty() ? 0 : 1)) {
            first = std::byte{0};
        }
        return;
    }
    void* (*volatile const fill)(void*, int, std::size_t) = std::memset;
    fill(secret.data(), 0, secret.size());
}

// How many bytes of stack each kind of key set-up may use.
enum class stack_depth : std::uint16_t { aes = 768, portable_aes = 1536, hash = 4096 };

// Overwrites what the functions that the caller has just called left on the stack.
HASHLANES_API void wipe_stack(stack_depth depth) noexcept;

// What `bytes()` gives for a temporary, of which a view would dangle.
template <std::size_t Capacity>
class owned_bytes {
public:
    constexpr explicit owned_bytes(std::span<const std::byte> source) noexcept
        : size_{source.size()} {
        copy_bytes(source, bytes_.data());
    }
    constexpr owned_bytes(const owned_bytes&) = default;
    constexpr owned_bytes& operator=(const owned_bytes&) = default;
    constexpr ~owned_bytes() { wipe(bytes_); }

    [[nodiscard]] constexpr const std::byte* data() const noexcept { return bytes_.data(); }
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }
    [[nodiscard]] constexpr const std::byte* begin() const noexcept { return data(); }
    [[nodiscard]] constexpr const std::byte* end() const noexcept { return data() + size_; }
    constexpr std::byte operator[](std::size_t index) const noexcept { return bytes_[index]; }

private:
    bytes<Capacity> bytes_{};
    std::size_t size_;
};

// Takes the same time wherever the two differ.
constexpr bool equal_bytes(std::span<const std::byte> left,
                           std::span<const std::byte> right) noexcept {
    if (left.size() != right.size()) {
        return false;
    }
    unsigned difference = 0;
    for (std::size_t i = 0; i < left.size(); ++i) {
        difference |= std::to_integer<unsigned>(left[i] ^ right[i]);
        if (!std::is_constant_evaluated()) {
            HASHLANES_HIDE("r", difference);
        }
    }
    return difference == 0;
}

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
