#pragma once

#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/hex.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

enum class HASHLANES_TYPE role : unsigned char { key, nonce };

// A key or a nonce. Only the named functions make one, so none is ever implied or zero-filled.
template <class Owner, role Role, std::size_t Size>
class HASHLANES_TYPE fixed_bytes {
public:
    static constexpr std::size_t size = Size;

    [[nodiscard]] static constexpr fixed_bytes zero() noexcept { return fixed_bytes{}; }

    template <byte_range Bytes>
    [[nodiscard]] HASHLANES_HIDDEN static constexpr std::optional<fixed_bytes>
    from_bytes(const Bytes& source) noexcept {
        if (span_of(source).size() != Size) {
            return std::nullopt;
        }
        fixed_bytes result;
        copy_bytes(span_of(source), result.bytes_.data());
        return result;
    }

    [[nodiscard]] HASHLANES_HIDDEN static constexpr std::optional<fixed_bytes>
    from_hex(std::string_view text) noexcept {
        fixed_bytes result;
        if (!detail::from_hex(text, result.bytes_)) {
            return std::nullopt;
        }
        return result;
    }

    constexpr fixed_bytes(const fixed_bytes&) = default;
    constexpr fixed_bytes& operator=(const fixed_bytes&) = default;

    HASHLANES_HIDDEN constexpr ~fixed_bytes() {
        if constexpr (Role == role::key) {
            wipe(bytes_);
        }
    }

    [[nodiscard]] constexpr std::span<const std::byte, Size> bytes() const& noexcept {
        return bytes_;
    }
    [[nodiscard]] constexpr owned_bytes<Size> bytes() const&& noexcept {
        return owned_bytes<Size>{bytes_};
    }

    friend constexpr bool operator==(const fixed_bytes& left, const fixed_bytes& right) noexcept {
        return equal_bytes(left.bytes_, right.bytes_);
    }

private:
    constexpr fixed_bytes() = default;

    detail::bytes<Size> bytes_{};
};

template <class T, role Role>
inline constexpr bool has_role = false;

template <class Owner, role Role, std::size_t Size>
inline constexpr bool has_role<fixed_bytes<Owner, Role, Size>, Role> = true;

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
