#pragma once

// Batch calls. Each takes sized random-access ranges, and checks all of its arguments before it
// changes anything. Digests must not overlap messages or nonces. MACs take one nonce for all
// messages, or a range of them.

#include <hashlanes/algorithm.hpp>
#include <hashlanes/detail/many.hpp>
#include <hashlanes/detail/ranges.hpp>
#include <hashlanes/digest.hpp>
#include <hashlanes/hasher.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

/// Sets `digests[i]` to `hash(alg, messages[i])`. `digests` may also be bytes, for all end to end.
template <algorithm Algorithm, detail::message_range Messages,
          detail::output_for<Algorithm> Digests,
          detail::nonces_for<Algorithm> Nonces = detail::no_nonce>
constexpr void hash_many(const Algorithm& alg, Messages&& messages, Digests&& digests,
                         const Nonces& nonces = {}) {
    const std::size_t count = detail::count_of(messages);
    const auto run = [&alg](std::size_t now, const auto& message_at, const auto&... rest) {
        const auto measure = [&] { return detail::measure(now, detail::sizes_of(message_at)); };
        detail::hash_rows(alg, now, measure, message_at, rest...);
    };
    const auto out_at = detail::indexed_output(alg, digests, count);
    const auto message_at = detail::indexed(messages);
    const auto nonce_at = detail::indexed_nonces<Algorithm>(nonces, count);
    detail::check_ends(count, detail::always(alg), detail::sizes_of(message_at), nonce_at);
    detail::with_lasting(count, run, message_at, out_at, nonce_at);
}

/// The same, with each message continuing a copy of `prefix`.
template <algorithm Algorithm, detail::message_range Messages,
          detail::output_for<Algorithm> Digests,
          detail::nonces_for<Algorithm> Nonces = detail::no_nonce>
constexpr void hash_many(const hasher<Algorithm>& prefix, Messages&& messages, Digests&& digests,
                         const Nonces& nonces = {}) {
    const Algorithm& alg = stream_of(prefix).algorithm();
    const std::size_t count = detail::count_of(messages);
    const auto run = [&](std::size_t now, const auto& message_at, const auto& out_at,
                         const auto& nonce_at) {
        if (std::is_constant_evaluated()) {
            for (std::size_t i = 0; i < now; ++i) {
                const auto result = hasher{prefix}.update(message_at(i)).finalize(nonce_at(i));
                detail::copy_bytes(detail::span_of(result), out_at(i));
            }
            return;
        }
        const auto row_at = detail::rows_of(alg, message_at, out_at, nonce_at);
        detail::continue_with_rows(recipe_of(alg), stream_of(prefix).finish_job(nullptr, nullptr),
                                   alg.block_size(),
                                   detail::measure(now, detail::sizes_of(message_at)),
                                   detail::source_of<detail::row>(row_at));
    };
    const auto out_at = detail::indexed_output(alg, digests, count);
    const auto message_at = detail::indexed(messages);
    const auto nonce_at = detail::indexed_nonces<Algorithm>(nonces, count);
    const auto size_at = [&](std::size_t i) {
        return prefix.size() + detail::span_of(message_at(i)).size();
    };
    detail::check_ends(count, detail::always(alg), size_at, nonce_at);
    detail::with_lasting(count, run, message_at, out_at, nonce_at);
}

/// Sets `digests[i]` to `hash(algs[i], messages[i])`, which gives each message its own key. `algs`
/// holds algorithms or pointers to them.
template <class Algorithms, algorithm Algorithm = detail::target_of<Algorithms>,
          detail::message_range Messages, detail::digest_range<Algorithm> Digests,
          detail::nonces_for<Algorithm> Nonces = detail::no_nonce>
constexpr void hash_many(Algorithms&& algs, Messages&& messages, Digests&& digests,
                         const Nonces& nonces = {}) {
    const std::size_t count = detail::count_of(messages);
    detail::require_size(algs, count, "hashlanes: a batch needs one algorithm, or one per message");
    detail::require_size(digests, count, "hashlanes: a batch needs one digest per message");
    const auto run = [](std::size_t now, const auto& alg_at, const auto& message_at,
                        const auto& digest_at, const auto& nonce_at) {
        if (std::is_constant_evaluated()) {
            for (std::size_t i = 0; i < now; ++i) {
                digest_at(i) = hash(alg_at(i), message_at(i), nonce_at(i));
            }
            return;
        }
        detail::finish_jobs(now, alg_at, detail::sizes_of(message_at), [=](std::size_t i) {
            const Algorithm& alg = alg_at(i);
            return detail::whole_job(alg, detail::bytes_of(message_at(i)), nonce_at(i),
                                     storage_for(digest_at(i), alg.digest_size()));
        });
    };
    const auto alg_at = detail::indexed_targets(algs);
    const auto message_at = detail::indexed(messages);
    const auto nonce_at = detail::indexed_nonces<Algorithm>(nonces, count);
    detail::check_ends(count, alg_at, detail::sizes_of(message_at), nonce_at);
    detail::with_lasting(count, run, alg_at, message_at, detail::indexed(digests), nonce_at);
}

/// Does `hashers[i].update(chunks[i])` for each i in order. `hashers` holds hashers or pointers to
/// them. Their keys may differ, and one may occur several times.
template <class Hashers, detail::message_range Chunks,
          class Algorithm = typename detail::target_of<Hashers>::algorithm_type>
    requires std::same_as<detail::target_reference_of<Hashers>, hasher<Algorithm>&> &&
             (detail::outlives_call<Hashers> || detail::pointer_like<detail::value_of<Hashers>>)
constexpr void update_many(Hashers&& hashers, Chunks&& chunks) {
    const std::size_t count = detail::count_of(hashers);
    detail::require_size(chunks, count, "hashlanes: update_many needs one chunk per hasher");
    const auto run = [](std::size_t now, const auto& hasher_at, const auto& chunk_at) {
        for (std::size_t first = 0, end = 0; first < now; first = end) {
            end = std::is_constant_evaluated() ? first + 1
                                               : detail::end_of_stretch(first, now, hasher_at);
            if (end == first + 1) {
                hasher_at(first).update(chunk_at(first));
            } else {
                detail::update_together(end - first, detail::from_index(first, hasher_at),
                                        detail::from_index(first, chunk_at));
            }
        }
    };
    const auto hasher_at = detail::indexed_targets(hashers);
    const auto chunk_at = detail::indexed(chunks);
    detail::check_growths(count, hasher_at, chunk_at);
    detail::with_lasting(count, run, hasher_at, chunk_at);
}

/// Sets `digests[i]` to `hashers[i].finalize()`. `hashers` holds hashers or pointers to them.
template <class Hashers, class Algorithm = typename detail::target_of<Hashers>::algorithm_type,
          detail::digest_range<Algorithm> Digests,
          detail::nonces_for<Algorithm> Nonces = detail::no_nonce>
constexpr void finalize_many(Hashers&& hashers, Digests&& digests, const Nonces& nonces = {}) {
    const std::size_t count = detail::count_of(hashers);
    detail::require_size(digests, count, "hashlanes: finalize_many needs one digest per hasher");
    const auto run = [](std::size_t now, const auto& hasher_at, const auto& digest_at,
                        const auto& nonce_at) {
        if (std::is_constant_evaluated()) {
            for (std::size_t i = 0; i < now; ++i) {
                digest_at(i) = hasher_at(i).finalize(nonce_at(i));
            }
            return;
        }
        const auto buffered_at = [&](std::size_t i) { return stream_of(hasher_at(i)).buffered(); };
        detail::finish_jobs(now, detail::algorithms_of(hasher_at), buffered_at, [=](std::size_t i) {
            const auto& stream = stream_of(hasher_at(i));
            return stream.finish_job(detail::nonce_data(stream.algorithm(), nonce_at(i)),
                                     storage_for(digest_at(i), stream.algorithm().digest_size()));
        });
    };
    const auto hasher_at = detail::indexed_targets(hashers);
    const auto nonce_at = detail::indexed_nonces<Algorithm>(nonces, count);
    const auto size_at = [&](std::size_t i) { return hasher_at(i).size(); };
    detail::check_ends(count, detail::algorithms_of(hasher_at), size_at, nonce_at);
    detail::with_lasting(count, run, hasher_at, detail::indexed(digests), nonce_at);
}

} // namespace hashlanes
HASHLANES_END_HIDDEN
