#pragma once

// What batch calls accept. Each argument becomes an accessor: a cheap function from an index to an
// element.

#include <hashlanes/algorithm.hpp>
#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/detail/error.hpp>
#include <hashlanes/detail/nonce.hpp>
#include <hashlanes/digest.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

template <class Range>
using reference_of = decltype(std::begin(std::declval<Range&>())[0]);

template <class Range>
using value_of = std::remove_cvref_t<reference_of<Range>>;

template <class Range>
concept message_range = byte_range<value_of<Range>>;

template <class Nonces, class Algorithm>
concept nonces_for = nonce_for<Nonces, Algorithm> || nonce_for<value_of<const Nonces>, Algorithm>;

// What is written to a temporary container is lost.
template <class Range>
concept outlives_call =
    std::is_lvalue_reference_v<Range> || std::ranges::enable_view<std::remove_cv_t<Range>>;

template <class Range, class Algorithm>
concept digest_range =
    std::same_as<reference_of<Range>, digest<Algorithm>&> && outlives_call<Range>;

template <class Range>
concept byte_buffer = byte_range<std::remove_cvref_t<Range>> &&
                      std::same_as<reference_of<Range>, value_of<Range>&> && outlives_call<Range>;

// One digest for each message, or their bytes end to end.
template <class Range, class Algorithm>
concept output_for = digest_range<Range, Algorithm> || byte_buffer<Range>;

template <class Element>
concept pointer_like = requires(const Element& element) {
    *element;
    element == nullptr;
};

// A range of hashers or algorithms may hold them, or point to them.
template <class Element>
constexpr decltype(auto) target(Element&& element) {
    if constexpr (pointer_like<std::remove_cvref_t<Element>>) {
        return *element;
    } else {
        return std::forward<Element>(element);
    }
}

template <class Range>
using target_reference_of = decltype(target(std::declval<reference_of<Range>>()));

template <class Range>
    requires std::is_lvalue_reference_v<target_reference_of<Range>>
using target_of = std::remove_cvref_t<target_reference_of<Range>>;

template <class Range>
constexpr std::size_t count_of(Range& range) {
    return static_cast<std::size_t>(std::size(range));
}

// The count has 64 bits, since the bytes of a batch's digests may overflow 32.
template <class Range>
constexpr void require_size(Range& range, std::uint64_t count, const char* message) {
    if (count_of(range) != count) {
        fail(message);
    }
}

template <class Range>
constexpr auto indexed(Range& range) {
    return [first = std::begin(range)](std::size_t i) -> decltype(auto) {
        return first[static_cast<std::ptrdiff_t>(i)];
    };
}

template <class Range>
constexpr auto indexed_targets(Range& range) {
    const auto at = indexed(range);
    if constexpr (pointer_like<value_of<Range>>) {
        for (std::size_t i = 0; i < count_of(range); ++i) {
            if (at(i) == nullptr) {
                fail("hashlanes: a batch holds a null pointer");
            }
        }
    }
    return [at](std::size_t i) -> decltype(auto) { return target(at(i)); };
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

template <byte_like Byte>
constexpr std::byte* as_byte_pointer(Byte* pointer) noexcept {
    if constexpr (std::is_same_v<Byte, std::byte>) {
        return pointer;
    } else {
        return reinterpret_cast<std::byte*>(pointer);
    }
}

// Where a kernel writes each digest.
template <class Algorithm, class Output>
constexpr auto indexed_output(const Algorithm& alg, Output& output, std::size_t count) {
    if constexpr (byte_like<value_of<Output>>) {
        require_size(output, std::uint64_t{count} * alg.digest_size(),
                     "hashlanes: the output must have the bytes of exactly one digest per message");
        return [first = as_byte_pointer(std::span{output}.data()),
                size = alg.digest_size()](std::size_t i) { return first + i * size; };
    } else {
        require_size(output, count, "hashlanes: a batch needs one digest per message");
        return [at = indexed(output), size = alg.digest_size()](std::size_t i) {
            return storage_for(at(i), size);
        };
    }
}

template <class At>
constexpr auto from_index(std::size_t first, const At& at) {
    return [first, at](std::size_t i) -> decltype(auto) { return at(first + i); };
}

// Kernels are given pointers into the elements. An accessor that makes strings or nonces on the fly
// does not keep them alive for that, so they are held, this many at a time.
inline constexpr std::size_t held_at_once = 2 * max_lanes;

template <class At, class Result = std::invoke_result_t<const At&, std::size_t>>
concept lasting = std::is_lvalue_reference_v<Result> || std::is_pointer_v<Result> ||
                  std::ranges::enable_borrowed_range<std::remove_cv_t<Result>>;

template <class At>
class held {
public:
    constexpr held(const At& at, std::size_t first, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            values_[i].emplace(at(first + i));
        }
    }

    [[nodiscard]] constexpr auto accessor() const {
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor filled them.
        return [this](std::size_t i) -> const value& { return *values_[i]; };
    }

private:
    using value = std::remove_cvref_t<std::invoke_result_t<const At&, std::size_t>>;
    std::array<std::optional<value>, held_at_once> values_;
};

template <lasting At>
class held<At> {
public:
    constexpr held(const At& at, std::size_t first, std::size_t) : at_{at}, first_{first} {}
    [[nodiscard]] constexpr auto accessor() const { return from_index(first_, at_); }

private:
    const At& at_;
    std::size_t first_;
};

// Calls `run(count, accessors...)` on all elements, in as few turns as keep them alive.
template <class Run, class... At>
HASHLANES_INLINE constexpr void with_lasting(std::size_t count, const Run& run, const At&... at) {
    if constexpr ((lasting<At> && ...)) {
        run(count, at...);
    } else {
        for (std::size_t first = 0; first < count; first += held_at_once) {
            const std::size_t now = count - first < held_at_once ? count - first : held_at_once;
            run(now, held<At>{at, first, now}.accessor()...);
        }
    }
}

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
