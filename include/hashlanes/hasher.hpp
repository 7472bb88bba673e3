#pragma once

#include <hashlanes/algorithm.hpp>
#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/nonce.hpp>
#include <hashlanes/detail/saved_state.hpp>
#include <hashlanes/detail/stream.hpp>
#include <hashlanes/digest.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {

// Finishes `rest` of a message, which lacks only its `out`.
template <class Algorithm>
HASHLANES_INLINE constexpr digest<Algorithm> finish(const Algorithm& alg, job&& rest) {
    check_end(alg, rest.offset + rest.size);
    digest<Algorithm> result{unwritten{}};
    rest.out = storage_for(result, alg.digest_size());
    if constexpr (!std::is_void_v<typename Algorithm::traits::constant_kernel>) {
        if (std::is_constant_evaluated()) {
            Algorithm::traits::constant_kernel::finish(&std::as_const(rest));
            return result;
        }
    }
    spread(recipe_of(alg).one_stream().finish_one, rest);
    return result;
}

template <class Algorithm, class Nonce>
HASHLANES_INLINE job whole_job(const Algorithm& alg, std::span<const std::byte> message,
                               const Nonce& nonce, std::byte* out) {
    const recipe how = recipe_of(alg);
    return {how.initial_state,      how.context, message.data(), message.size(), 0,
            nonce_data(alg, nonce), out};
}

// `any_algorithm` can only tell at run time.
template <class Algorithm>
concept may_lack_key = !Algorithm::traits::keyed || std::is_same_v<Algorithm, any_algorithm>;

} // namespace detail

/// Hashes a message that arrives in pieces. Copy it to fork the message.
template <algorithm Algorithm>
class HASHLANES_TYPE hasher {
public:
    using algorithm_type = Algorithm;

    HASHLANES_HIDDEN constexpr explicit hasher(const Algorithm& alg) noexcept : stream_{alg} {}

    /// For algorithms without a key.
    HASHLANES_HIDDEN constexpr hasher() noexcept
        requires std::is_default_constructible_v<Algorithm>
        : stream_{Algorithm{}} {}

    template <detail::byte_range Bytes>
    HASHLANES_HIDDEN constexpr hasher& update(const Bytes& data) {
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
    [[nodiscard]] HASHLANES_HIDDEN constexpr digest<Algorithm>
    finalize(const Nonce& nonce = {}) const {
        const Algorithm& alg = stream_.algorithm();
        return detail::finish(alg, stream_.finish_job(detail::nonce_data(alg, nonce), nullptr));
    }

    /// Starts a new message under the same key.
    constexpr void reset() noexcept { stream_.reset(); }

    /// The length of the message so far, in bytes.
    [[nodiscard]] constexpr std::uint64_t size() const noexcept { return stream_.size(); }

    /// The progress so far, as bytes that `restore` takes on any machine. Not for keyed algorithms.
    [[nodiscard]] HASHLANES_HIDDEN std::vector<std::byte> save() const
        requires detail::may_lack_key<Algorithm>
    {
        const Algorithm& alg = stream_.algorithm();
        return detail::save_progress({recipe_of(alg), alg.block_size(), alg.digest_size()},
                                     stream_.finish_job(nullptr, nullptr));
    }

    /// Empty if `saved` is damaged or of another algorithm. Throws if it is in a later format.
    template <detail::byte_range Bytes>
    [[nodiscard]] HASHLANES_HIDDEN static std::optional<hasher> restore(const Algorithm& alg,
                                                                        const Bytes& saved)
        requires detail::may_lack_key<Algorithm>
    {
        std::optional<hasher> restored;
        if (const auto progress = detail::read_progress(
                {recipe_of(alg), alg.block_size(), alg.digest_size()}, detail::bytes_of(saved))) {
            restored.emplace(alg).stream_.resume(*progress);
        }
        return restored;
    }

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
    return detail::finish(alg, detail::whole_job(alg, detail::bytes_of(data), nonce, nullptr));
}

} // namespace hashlanes
HASHLANES_END_HIDDEN
