#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/multimixer_sizes.hpp>
#include <hashlanes/detail/nonce.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

/// What an algorithm takes and gives, in bytes.
struct HASHLANES_TYPE algorithm_info {
    /// The `key_size` of Multimixer-128, whose key is at least as long as the message.
    static constexpr std::size_t as_long_as_the_message = SIZE_MAX;

    std::size_t digest_size;
    std::size_t key_size;      ///< 0 if it has no key.
    std::size_t nonce_size;    ///< 0 if it has no nonce.
    bool any_key_size = false; ///< An HMAC takes a key of any size; `key_size` is the advised one.
    bool combines = false;     ///< Whether `combine` takes its digests: true for the CRCs.
};

/// An algorithm chosen by name at run time. It takes the same calls as the others, with keys and
/// nonces as bytes, and throws `std::invalid_argument` on a wrong name, key or nonce.
class HASHLANES_TYPE any_algorithm {
public:
    struct traits {
        using constant_kernel = void;
        using nonce = detail::checked_nonce;
        static constexpr std::size_t max_digest_size = detail::max_digest_size;
        static constexpr std::size_t buffer_size = detail::long_buffer;
        static constexpr std::size_t max_state_size = detail::max_state_size;
        static constexpr std::size_t max_setup_size = 848;
        static constexpr bool keyed = true;
    };

    /// Every name that the constructors take.
    [[nodiscard]] HASHLANES_API static std::vector<std::string> names();
    [[nodiscard]] HASHLANES_API static std::optional<algorithm_info>
    find(std::string_view name) noexcept;

    explicit any_algorithm(std::string_view name) : any_algorithm{name, std::nullopt} {}

    /// Copies the key, except that "multimixer-128" views it.
    template <detail::byte_range Key>
    HASHLANES_HIDDEN any_algorithm(std::string_view name, const Key& key)
        : any_algorithm{name, std::optional{detail::bytes_of(key)}} {}

    /// A temporary that owns its bytes is refused by "multimixer-128", which would outlive it.
    template <detail::byte_range Key>
        requires(!std::ranges::enable_borrowed_range<Key>)
    HASHLANES_HIDDEN any_algorithm(std::string_view name, const Key&& key)
        : any_algorithm{name, key} {
        refuse_viewed_key();
    }

    template <class Key>
        requires detail::has_role<Key, detail::role::key>
    HASHLANES_HIDDEN any_algorithm(std::string_view name, const Key& key)
        : any_algorithm{name, key.bytes()} {
        refuse_viewed_key();
    }

    any_algorithm(const any_algorithm&) = default;
    any_algorithm& operator=(const any_algorithm&) = default;
    HASHLANES_HIDDEN ~any_algorithm() { detail::wipe(setup_); }

    [[nodiscard]] std::string_view name() const noexcept { return name_.data(); }
    [[nodiscard]] std::size_t digest_size() const noexcept { return info_.digest_size; }
    [[nodiscard]] std::size_t nonce_size() const noexcept { return info_.nonce_size; }
    [[nodiscard]] std::size_t block_size() const noexcept {
        // Lets the compiler mask where it would divide.
        return std::size_t{1} << block_size_log2_;
    }

private:
    HASHLANES_API any_algorithm(std::string_view name,
                                std::optional<std::span<const std::byte>> key);

    [[nodiscard]] bool views_key() const noexcept {
        return info_.key_size == algorithm_info::as_long_as_the_message;
    }
    HASHLANES_API void refuse_viewed_key() const;
    [[noreturn]] HASHLANES_API void refuse_nonce(std::size_t size) const;

    friend detail::recipe recipe_of(const any_algorithm& self) noexcept {
        const std::byte* const setup = self.setup_.data();
        return {self.kernels_, self.pinned_, setup,
                self.views_key() ? self.viewed_key_.data()
                                 : setup + self.kernels_->shape.state_size};
    }
    friend std::span<const std::byte> setup_of(const any_algorithm& self) noexcept {
        return self.setup_;
    }
    friend void pin(any_algorithm& self, backend which) noexcept { self.pinned_ = which; }
    friend void check_growth(const any_algorithm& self, std::uint64_t size) {
        if (self.views_key()) {
            detail::check_multimixer_growth(size, self.viewed_key_.size());
        }
    }
    friend void check_end(const any_algorithm& self, std::uint64_t size) {
        if (self.views_key()) {
            detail::check_multimixer_end(size, self.viewed_key_.size());
        }
    }
    friend void check_nonce(const any_algorithm& self, std::size_t size) {
        if (size != self.info_.nonce_size) {
            self.refuse_nonce(size);
        }
    }
    friend bool share_lanes(const any_algorithm& a, const any_algorithm& b) noexcept {
        return a.pinned_ == b.pinned_ && a.name_ == b.name_;
    }

    detail::bytes<traits::max_setup_size> setup_{};
    const detail::family* kernels_ = nullptr;
    algorithm_info info_{};
    std::span<const std::byte> viewed_key_;
    std::array<char, 16> name_{};
    std::uint8_t block_size_log2_ = 0;
    backend pinned_ = backend::automatic;
};

using any_digest = digest<any_algorithm>;

/// The CRC of a message `a` followed by a message `b`, from their own CRCs. Throws unless `alg` is
/// a CRC and both digests have its size.
[[nodiscard]] HASHLANES_API any_digest combine(const any_algorithm& alg, const any_digest& a,
                                               const any_digest& b, std::uint64_t size_of_b);

} // namespace hashlanes
HASHLANES_END_HIDDEN
