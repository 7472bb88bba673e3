#pragma once

#include <hashlanes/algorithm.hpp>
#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/nonce.hpp>
#include <hashlanes/detail/stream.hpp>
#include <hashlanes/digest.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace hashlanes {

namespace detail {

// Finishes `rest` of a message, which lacks only its `out`.
template <class Algorithm>
constexpr digest<Algorithm> finish(const Algorithm& alg, job rest) {
    check_end(alg, rest.offset + rest.size);
    digest<Algorithm> result;
    rest.out = storage_for(result, alg.digest_size());
    if constexpr (!std::is_void_v<typename Algorithm::traits::constant_kernel>) {
        if (std::is_constant_evaluated()) {
            Algorithm::traits::constant_kernel::finish(&std::as_const(rest));
            return result;
        }
    }
    recipe_of(alg).one_stream().finish(&rest);
    return result;
}

} // namespace detail

/// Hashes a message that arrives in pieces. A plain value: copy it to fork the message.
template <algorithm Algorithm>
class hasher {
public:
    using algorithm_type = Algorithm;

    constexpr explicit hasher(const Algorithm& alg) noexcept : stream_{alg} {}

    /// For algorithms without a key.
    constexpr hasher() noexcept
        requires std::is_default_constructible_v<Algorithm>
        : stream_{Algorithm{}} {}

    template <detail::byte_range Bytes>
    constexpr hasher& update(const Bytes& data) {
        const auto piece = detail::span_of(data);
        check_growth(stream_.algorithm(), size() + piece.size());
        if (std::is_constant_evaluated()) {
            // A constant expression cannot view chars as bytes.
            for (const auto value : piece) {
                stream_.update(detail::bytes<1>{static_cast<std::byte>(value)});
            }
        } else {
            stream_.update(std::as_bytes(piece));
        }
        return *this;
    }

    /// The digest of the message so far, which may go on afterwards. MACs need their nonce.
    template <detail::nonce_for<Algorithm> Nonce = detail::no_nonce>
    [[nodiscard]] constexpr digest<Algorithm> finalize(const Nonce& nonce = {}) const {
        const Algorithm& alg = stream_.algorithm();
        return detail::finish(alg, stream_.finish_job(detail::nonce_data(alg, nonce), nullptr));
    }

    /// Starts a new message under the same key.
    constexpr void reset() noexcept { stream_.reset(); }

    /// The length of the message so far, in bytes.
    [[nodiscard]] constexpr std::uint64_t size() const noexcept { return stream_.size(); }

private:
    friend constexpr auto& stream_of(hasher& self) noexcept { return self.stream_; }
    friend constexpr const auto& stream_of(const hasher& self) noexcept { return self.stream_; }

    detail::stream<Algorithm> stream_;
};

/// The digest of one whole message. MACs need their nonce.
template <algorithm Algorithm, detail::byte_range Bytes,
          detail::nonce_for<Algorithm> Nonce = detail::no_nonce>
[[nodiscard]] constexpr digest<Algorithm> hash(const Algorithm& alg, const Bytes& data,
                                               const Nonce& nonce = {}) {
    if constexpr (!std::is_void_v<typename Algorithm::traits::constant_kernel>) {
        if (std::is_constant_evaluated()) {
            return hasher{alg}.update(data).finalize(nonce);
        }
    }
    const auto message = detail::bytes_of(data);
    const detail::recipe recipe = recipe_of(alg);
    return detail::finish(alg, {recipe.initial_state, recipe.context, message.data(),
                                message.size(), 0, detail::nonce_data(alg, nonce), nullptr});
}

} // namespace hashlanes
