#pragma once

// Batch calls. Each takes sized random-access ranges, and checks all of its arguments before it
// changes anything. Digests must not overlap messages or nonces.

#include <hashlanes/algorithm.hpp>
#include <hashlanes/detail/batch.hpp>
#include <hashlanes/detail/error.hpp>
#include <hashlanes/detail/nonce.hpp>
#include <hashlanes/digest.hpp>
#include <hashlanes/hasher.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

namespace hashlanes {

namespace detail {

template <class Range>
using reference_of = decltype(std::begin(std::declval<Range&>())[0]);

template <class Range>
using value_of = std::remove_cvref_t<reference_of<Range>>;

// Jobs point into the elements, so a range may not make strings on the fly; views are fine.
template <class Range>
concept lasting_elements = std::is_lvalue_reference_v<reference_of<Range>> ||
                           std::ranges::enable_borrowed_range<value_of<Range>>;

template <class Range>
concept message_range = byte_range<value_of<Range>> && lasting_elements<Range>;

template <class Range>
using algorithm_of = typename value_of<Range>::algorithm_type;

// What is written to a temporary container is lost.
template <class Range, class Element>
concept writable_range =
    std::same_as<reference_of<Range>, Element&> &&
    (std::is_lvalue_reference_v<Range> || std::ranges::enable_view<std::remove_cv_t<Range>>);

template <class Range, class Algorithm>
concept digest_range = writable_range<Range, digest<Algorithm>>;

template <class Nonces, class Algorithm>
concept nonces_for =
    nonce_for<Nonces, Algorithm> ||
    (nonce_for<value_of<const Nonces>, Algorithm> && lasting_elements<const Nonces>);

// A range's elements by unsigned index, cheap to copy.
template <class Range>
constexpr auto indexed(Range& range) {
    return [first = std::begin(range)](std::size_t i) -> decltype(auto) {
        return first[static_cast<std::ptrdiff_t>(i)];
    };
}

template <class Range>
constexpr void require_size(Range& range, std::size_t count, const char* message) {
    if (static_cast<std::size_t>(std::size(range)) != count) {
        fail(message);
    }
}

// The nonce of each message, whether there is one each or one for all.
template <class Algorithm, class Nonces>
constexpr auto indexed_nonces(const Nonces& nonces, [[maybe_unused]] std::size_t count) {
    if constexpr (nonce_for<Nonces, Algorithm>) {
        return [single = &nonces](std::size_t) -> const Nonces& { return *single; };
    } else {
        require_size(nonces, count, "hashlanes: a batch needs one nonce, or one per message");
        return indexed(nonces);
    }
}

// Calls `run(recipe, first, end)` on each stretch of hashers that can share lanes.
template <class HasherAt, class Run>
void for_each_alike(std::size_t count, const HasherAt& hasher_at, const Run& run) {
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        const auto& alg = stream_of(hasher_at(first)).algorithm();
        do {
            ++end;
        } while (end < count && share_lanes(alg, stream_of(hasher_at(end)).algorithm()));
        run(recipe_of(alg), first, end);
    }
}

} // namespace detail

/// Sets `digests[i]` to `hash(alg, messages[i])`. MACs take one nonce for all, or a range of them.
template <algorithm Algorithm, detail::message_range Messages,
          detail::digest_range<Algorithm> Digests,
          detail::nonces_for<Algorithm> Nonces = detail::no_nonce>
constexpr void hash_many(const Algorithm& alg, Messages&& messages, Digests&& digests,
                         const Nonces& nonces = {}) {
    const auto count = static_cast<std::size_t>(std::size(messages));
    detail::require_size(digests, count, "hashlanes: hash_many needs one digest per message");
    const auto message_at = detail::indexed(messages);
    const auto digest_at = detail::indexed(digests);
    const auto nonce_at = detail::indexed_nonces<Algorithm>(nonces, count);
    if (count == 1) {
        digest_at(0) = hash(alg, message_at(0), nonce_at(0));
        return;
    }
    detail::extent sizes;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t size = detail::span_of(message_at(i)).size();
        check_end(alg, size);
        detail::nonce_data(alg, nonce_at(i));
        sizes.add(size);
    }

    if (std::is_constant_evaluated()) {
        for (std::size_t i = 0; i < count; ++i) {
            digest_at(i) = hash(alg, message_at(i), nonce_at(i));
        }
        return;
    }
    detail::run_rows(recipe_of(alg), sizes, [=, &alg](std::size_t i) {
        const auto message = detail::bytes_of(message_at(i));
        return detail::row{message.data(), message.size(), detail::nonce_data(alg, nonce_at(i)),
                           storage_for(digest_at(i), alg.digest_size())};
    });
}

/// Does `hashers[i].update(chunks[i])` for each i. The hashers are distinct; their keys may differ.
template <class Hashers, detail::message_range Chunks>
    requires detail::writable_range<Hashers, hasher<detail::algorithm_of<Hashers>>>
constexpr void update_many(Hashers&& hashers, Chunks&& chunks) {
    const auto count = static_cast<std::size_t>(std::size(hashers));
    detail::require_size(chunks, count, "hashlanes: update_many needs one chunk per hasher");
    const auto hasher_at = detail::indexed(hashers);
    const auto chunk_at = detail::indexed(chunks);
    for (std::size_t i = 0; i < count; ++i) {
        check_growth(stream_of(hasher_at(i)).algorithm(),
                     hasher_at(i).size() + detail::span_of(chunk_at(i)).size());
    }

    if (std::is_constant_evaluated()) {
        for (std::size_t i = 0; i < count; ++i) {
            hasher_at(i).update(chunk_at(i));
        }
        return;
    }
    // Applies one step of the buffering layer to hasher i and its chunk.
    const auto apply = [=](std::size_t i, auto step) {
        auto& stream = stream_of(hasher_at(i));
        const auto piece = detail::bytes_of(chunk_at(i));
        return step(stream, piece, stream.cut_for(piece.size()));
    };
    detail::for_each_alike(count, hasher_at, [&](const auto& recipe, auto first, auto end) {
        const auto run = [&](const detail::extent& sizes, auto job_of) {
            if (sizes.total != 0) {
                detail::run_jobs(recipe, detail::phase::absorb, sizes,
                                 [=](std::size_t i) { return apply(first + i, job_of); });
            }
        };
        detail::extent heads;
        detail::extent bodies;
        for (std::size_t i = first; i < end; ++i) {
            apply(i, [&](auto& stream, auto piece, detail::cut at) {
                stream.top_up(piece, at);
                heads.add(at.flushed);
                bodies.add(at.body);
            });
        }
        run(heads, [](auto& stream, auto, auto at) { return stream.head_job(at); });
        run(bodies, [](auto& stream, auto piece, auto at) { return stream.body_job(piece, at); });
        for (std::size_t i = first; i < end; ++i) {
            apply(i, [](auto& stream, auto piece, auto at) { stream.keep_rest(piece, at); });
        }
    });
}

/// Sets `digests[i]` to `hashers[i].finalize()`. MACs take one nonce for all, or a range of them.
template <class Hashers, detail::digest_range<detail::algorithm_of<Hashers>> Digests,
          detail::nonces_for<detail::algorithm_of<Hashers>> Nonces = detail::no_nonce>
    requires std::is_lvalue_reference_v<detail::reference_of<Hashers>>
constexpr void finalize_many(Hashers&& hashers, Digests&& digests, const Nonces& nonces = {}) {
    const auto count = static_cast<std::size_t>(std::size(hashers));
    detail::require_size(digests, count, "hashlanes: finalize_many needs one digest per hasher");
    const auto hasher_at = detail::indexed(hashers);
    const auto digest_at = detail::indexed(digests);
    const auto nonce_at = detail::indexed_nonces<detail::algorithm_of<Hashers>>(nonces, count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto& alg = stream_of(hasher_at(i)).algorithm();
        check_end(alg, hasher_at(i).size());
        detail::nonce_data(alg, nonce_at(i));
    }

    if (std::is_constant_evaluated()) {
        for (std::size_t i = 0; i < count; ++i) {
            digest_at(i) = hasher_at(i).finalize(nonce_at(i));
        }
        return;
    }
    const auto job_at = [=](std::size_t i) {
        const auto& stream = stream_of(hasher_at(i));
        return stream.finish_job(detail::nonce_data(stream.algorithm(), nonce_at(i)),
                                 storage_for(digest_at(i), stream.algorithm().digest_size()));
    };
    detail::for_each_alike(count, hasher_at, [&](const auto& recipe, auto first, auto end) {
        detail::extent sizes;
        for (std::size_t i = first; i < end; ++i) {
            sizes.add(stream_of(hasher_at(i)).buffered());
        }
        detail::run_jobs(recipe, detail::phase::finish, sizes,
                         [=](std::size_t i) { return job_at(first + i); });
    });
}

} // namespace hashlanes
