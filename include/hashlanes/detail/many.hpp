#pragma once

// The work of the batch calls, on accessors whose elements last and have been checked.

#include <hashlanes/detail/batch.hpp>
#include <hashlanes/detail/ranges.hpp>
#include <hashlanes/hasher.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

// Most types take any message, and know their nonce from its type.
template <class Algorithm>
concept may_refuse = !noexcept(check_end(std::declval<const Algorithm&>(), 0));

// Throws unless each message may end at `size_at(i)` with its nonce.
template <class AlgorithmAt, class SizeAt, class NonceAt>
constexpr void check_ends([[maybe_unused]] std::size_t count, const AlgorithmAt& alg_at,
                          const SizeAt& size_at, const NonceAt& nonce_at) {
    if constexpr (may_refuse<decltype(alg_at(0))>) {
        for (std::size_t i = 0; i < count; ++i) {
            check_end(alg_at(i), size_at(i));
            nonce_data(alg_at(i), nonce_at(i));
        }
    }
}

template <class Algorithm>
constexpr auto always(const Algorithm& alg) {
    return [only = &alg](std::size_t) -> const Algorithm& { return *only; };
}

template <class MessageAt>
constexpr auto sizes_of(const MessageAt& message_at) {
    return [message_at](std::size_t i) { return span_of(message_at(i)).size(); };
}

template <class HasherAt>
constexpr auto algorithms_of(const HasherAt& hasher_at) {
    return
        [hasher_at](std::size_t i) -> const auto& { return stream_of(hasher_at(i)).algorithm(); };
}

template <class SizeAt>
HASHLANES_INLINE constexpr extent measure(std::size_t count, const SizeAt& size_at) {
    extent sizes;
    for (std::size_t i = 0; i < count; ++i) {
        sizes.add(size_at(i));
    }
    return sizes;
}

template <class Algorithm, class MessageAt, class OutAt, class NonceAt>
auto rows_of(const Algorithm& alg, const MessageAt& message_at, const OutAt& out_at,
             const NonceAt& nonce_at) {
    return [=, &alg](std::size_t i) {
        const auto message = bytes_of(message_at(i));
        return row{message.data(), message.size(), nonce_data(alg, nonce_at(i)), out_at(i)};
    };
}

// Whole messages under one key.
template <class Algorithm, class Measure, class MessageAt, class OutAt, class NonceAt>
HASHLANES_INLINE constexpr void hash_rows(const Algorithm& alg, std::size_t count,
                                          const Measure& measure, const MessageAt& message_at,
                                          const OutAt& out_at, const NonceAt& nonce_at) {
    if (std::is_constant_evaluated()) {
        for (std::size_t i = 0; i < count; ++i) {
            copy_bytes(span_of(hash(alg, message_at(i), nonce_at(i))), out_at(i));
        }
    } else {
        run_rows(recipe_of(alg), count, measure, rows_of(alg, message_at, out_at, nonce_at));
    }
}

// Finishes `job_at(i)`, with each stretch of algorithms that can share lanes as one batch. Those
// without lanes need no look ahead.
template <class AlgorithmAt, class SizeAt, class JobAt>
void finish_jobs(std::size_t count, AlgorithmAt alg_at, SizeAt size_at, JobAt job_at) {
    std::size_t first = 0;
    for (; first < count && !recipe_of(alg_at(first)).kernels->has_lanes; ++first) {
        spread(recipe_of(alg_at(first)).one_stream().finish_one, job_at(first));
    }
    for (std::size_t end = first; first < count; first = end) {
        extent sizes;
        do {
            sizes.add(size_at(end++));
        } while (end < count && share_lanes(alg_at(first), alg_at(end)));
        run_jobs(recipe_of(alg_at(first)), phase::finish, sizes, from_index(first, job_at));
    }
}

// Throws if a hasher cannot take all of its chunks.
template <class HasherAt, class ChunkAt>
constexpr void check_growths([[maybe_unused]] std::size_t count, const HasherAt& hasher_at,
                             const ChunkAt& chunk_at) {
    if constexpr (may_refuse<decltype(stream_of(hasher_at(0)).algorithm())>) {
        for (std::size_t i = 0; i < count; ++i) {
            stream_of(hasher_at(i)).note() = hasher_at(i).size();
        }
        for (std::size_t i = 0; i < count; ++i) {
            auto& stream = stream_of(hasher_at(i));
            check_growth(stream.algorithm(), stream.note() += span_of(chunk_at(i)).size());
        }
    }
}

// The end of the stretch from `first` whose hashers can share lanes, and of which none occurs
// twice.
template <class HasherAt>
std::size_t end_of_stretch(std::size_t first, std::size_t count, const HasherAt& hasher_at) {
    const auto& alg = stream_of(hasher_at(first)).algorithm();
    for (std::size_t i = first; i < count; ++i) {
        auto& stream = stream_of(hasher_at(i));
        // Where it last occurred. A note left by another call points elsewhere.
        const std::uint64_t seen = std::exchange(stream.note(), i);
        if ((seen >= first && seen < i && &stream_of(hasher_at(seen & SIZE_MAX)) == &stream) ||
            !share_lanes(alg, stream.algorithm())) {
            return i;
        }
    }
    return count;
}

// The steps of `stream::update`, each for all of these distinct hashers at once.
template <class HasherAt, class ChunkAt>
void update_together(std::size_t count, const HasherAt& hasher_at, const ChunkAt& chunk_at) {
    const auto apply = [=](std::size_t i, auto step) {
        auto& stream = stream_of(hasher_at(i));
        const auto piece = bytes_of(chunk_at(i));
        return step(stream, piece, stream.cut_for(piece.size()));
    };
    const auto absorb_all = [&](const extent& sizes, auto job_of) {
        if (sizes.total != 0) {
            run_jobs(recipe_of(stream_of(hasher_at(0)).algorithm()), phase::absorb, sizes,
                     [=](std::size_t i) { return apply(i, job_of); });
        }
    };
    extent heads;
    extent bodies;
    for (std::size_t i = 0; i < count; ++i) {
        apply(i, [&](auto& stream, auto piece, cut at) {
            stream.top_up(piece, at);
            heads.add(at.flushed);
            bodies.add(at.body);
        });
    }
    absorb_all(heads, [](auto& stream, auto, cut at) { return stream.head_job(at); });
    absorb_all(bodies, [](auto& stream, auto piece, cut at) { return stream.body_job(piece, at); });
    for (std::size_t i = 0; i < count; ++i) {
        apply(i, [](auto& stream, auto piece, cut at) { stream.keep_rest(piece, at); });
    }
}

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
