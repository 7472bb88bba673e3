#pragma once

// A column of strings in Arrow's layout: row i is `data` from `offsets[i]` to `offsets[i + 1]`.
// The calls check all of their arguments before they write anything. MACs take one nonce for all
// rows, or a range of them.

#include <hashlanes/algorithm.hpp>
#include <hashlanes/detail/hex.hpp>
#include <hashlanes/detail/many.hpp>
#include <hashlanes/detail/ranges.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {

template <class Range>
concept offset_range = std::integral<element_of<Range>> &&
                       (sizeof(element_of<Range>) == 4 || sizeof(element_of<Range>) == 8);

template <class Offset, class Byte>
class column {
public:
    constexpr column(std::span<const Offset> offsets, std::span<const Byte> data)
        : offsets_{offsets.data()}, data_{data.data()} {
        if (offsets.empty()) { // Arrow allows that for no rows.
            return;
        }
        // A negative offset becomes a huge one.
        const auto start = static_cast<std::uint64_t>(offsets.front());
        const auto end = static_cast<std::uint64_t>(offsets.back());
        if (start > data.size() || end > data.size()) {
            fail("hashlanes: a column's offsets must lie within its data");
        }
        const std::size_t rows = offsets.size() - 1;
        for (std::size_t first = 0; first < rows; first += glance) {
            if (first == 0 || rows - first < glance || !are_like_earlier_rows(first)) {
                measure(first, std::min(first + glance, rows));
            }
        }
        sizes_.count = rows;
        sizes_.total = end - start;
    }

    [[nodiscard]] constexpr std::size_t rows() const noexcept { return sizes_.count; }

    [[nodiscard]] constexpr auto accessor() const noexcept {
        return [offsets = offsets_, data = data_](std::size_t i) {
            return std::span<const Byte>{data + offsets[i], data + offsets[i + 1]};
        };
    }

    template <class Algorithm, class Nonces>
    [[nodiscard]] constexpr auto checked_nonces(const Algorithm& alg, const Nonces& nonces) const {
        const auto nonce_at = indexed_nonces<Algorithm>(nonces, rows());
        check_ends(rows(), always(alg), sizes_of(accessor()), nonce_at);
        return nonce_at;
    }

    // Hashes `count` rows from `first` on. The accessors count from there too.
    template <class Algorithm, class OutAt, class NonceAt>
    constexpr void hash(const Algorithm& alg, std::size_t first, std::size_t count,
                        const OutAt& out_at, const NonceAt& nonce_at) const {
        const auto run = [&](std::size_t now, const auto& row_at, const auto&... rest) {
            const auto measure = [&] { // The whole column's bounds hold for any part of it.
                const auto total =
                    row_at(now - 1).data() + row_at(now - 1).size() - row_at(0).data();
                return extent{now, sizes_.shortest, sizes_.longest,
                              static_cast<std::uint64_t>(total)};
            };
            hash_rows(alg, now, measure, row_at, rest...);
        };
        column part = *this;
        part.offsets_ += first;
        with_lasting(count, run, part.accessor(), out_at, nonce_at);
    }

private:
    static constexpr std::size_t glance = 64;

    // Whether a `glance` of rows have sizes within the bounds so far. Compilers vectorise this.
    // A size outside them sets a top bit. So does an offset that is large enough to wrap around.
    [[nodiscard]] constexpr bool are_like_earlier_rows(std::size_t first) const {
        using number = std::make_unsigned_t<Offset>;
        const Offset* const at = offsets_ + first;
        auto signs = static_cast<number>(at[0]);
        for (std::size_t i = 0; i < glance; ++i) {
            const auto next = static_cast<number>(at[i + 1]);
            const number size = next - static_cast<number>(at[i]);
            signs |= next | (size - static_cast<number>(sizes_.shortest)) |
                     (static_cast<number>(sizes_.longest) - size);
        }
        return signs >> (8 * sizeof(number) - 1) == 0;
    }

    constexpr void measure(std::size_t first, std::size_t end) {
        extent bounds = sizes_;
        for (std::size_t i = first; i < end; ++i) {
            if (offsets_[i + 1] < offsets_[i]) {
                fail("hashlanes: a column's offsets must not decrease");
            }
            bounds.add(static_cast<std::uint64_t>(offsets_[i + 1] - offsets_[i]) & SIZE_MAX);
        }
        sizes_ = bounds;
    }

    const Offset* offsets_;
    const Byte* data_;
    extent sizes_;
};

template <class Offsets, class Data>
constexpr auto column_of(const Offsets& offsets, const Data& data) {
    return column<element_of<Offsets>, element_of<Data>>{offsets, span_of(data)};
}

} // namespace detail

/// Writes the digest of each row to `out`, which is one digest per row, or their bytes end to end.
template <algorithm Algorithm, detail::offset_range Offsets, detail::byte_range Data,
          detail::output_for<Algorithm> Out,
          detail::nonces_for<Algorithm> Nonces = detail::no_nonce>
constexpr void hash_column(const Algorithm& alg, const Offsets& offsets, const Data& data,
                           Out&& out, const Nonces& nonces = {}) {
    const auto column = detail::column_of(offsets, data);
    const auto out_at = detail::indexed_output(alg, out, column.rows());
    column.hash(alg, 0, column.rows(), out_at, column.checked_nonces(alg, nonces));
}

/// Writes the digest of each row to `text` in lower-case hex, end to end.
template <algorithm Algorithm, detail::offset_range Offsets, detail::byte_range Data,
          detail::byte_buffer Text, detail::nonces_for<Algorithm> Nonces = detail::no_nonce>
void hash_column_hex(const Algorithm& alg, const Offsets& offsets, const Data& data, Text&& text,
                     const Nonces& nonces = {}) {
    const auto column = detail::column_of(offsets, data);
    const std::size_t size = alg.digest_size();
    detail::require_size(text, 2 * size * std::uint64_t{column.rows()},
                         "hashlanes: the text must have the digits of exactly one digest per row");
    const auto nonce_at = column.checked_nonces(alg, nonces);
    // Digests go into the second half of their own text, and are spelled out while still in cache.
    constexpr std::size_t at_once = 12 * detail::held_at_once;
    for (std::size_t first = 0; first < column.rows(); first += at_once) {
        const std::size_t count = std::min(column.rows() - first, at_once);
        std::byte* const digits =
            detail::as_byte_pointer(std::span{text}.data()) + 2 * size * first;
        std::byte* const digests = digits + size * count;
        column.hash(
            alg, first, count, [=](std::size_t i) { return digests + i * size; },
            detail::from_index(first, nonce_at));
        detail::spell_hex({digests, size * count}, reinterpret_cast<char*>(digits));
    }
}

} // namespace hashlanes
HASHLANES_END_HIDDEN
