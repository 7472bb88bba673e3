#pragma once

// CRCs detect accidents only. A digest is the CRC in big-endian bytes, so `hex()` gives its usual
// spelling.

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/kernels/crc.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

#include <cstdint>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

namespace detail {
HASHLANES_API extern const family crc32_family;
HASHLANES_API extern const family crc32c_family;
HASHLANES_API extern const family crc64nvme_family;

template <class Word, Word Reflected, const family& Kernels>
class crc : public algorithm_base<portable_crc_kernel<crc_polynomial<Word, Reflected>>, Kernels,
                                  sizeof(Word)> {
public:
    using polynomial = crc_polynomial<Word, Reflected>;

    constexpr crc() noexcept : crc::algorithm_base{crc::traits::constant_kernel::initial_setup()} {}
};

template <class Polynomial>
constexpr void combine_crcs(const std::byte* a, const std::byte* b, std::uint64_t size_of_b,
                            std::byte* out) noexcept {
    using word = typename Polynomial::word;
    const word shift = Polynomial::power(Polynomial::one >> 8, size_of_b);
    store_big<word>(out, Polynomial::multiply(load_big<word>(a), shift) ^ load_big<word>(b));
}
} // namespace detail

/// The CRC of zip, gzip and PNG.
class HASHLANES_TYPE crc32 : public detail::crc<std::uint32_t, 0xedb88320, detail::crc32_family> {};

/// Castagnoli's CRC, as in iSCSI and Google Cloud Storage.
class HASHLANES_TYPE crc32c : public detail::crc<std::uint32_t, 0x82f63b78, detail::crc32c_family> {
};

/// The 64-bit CRC of NVMe and of S3.
class HASHLANES_TYPE crc64nvme
    : public detail::crc<std::uint64_t, 0x9a6c9329ac4bc9b5, detail::crc64nvme_family> {};

/// The CRC of a message `a` followed by a message `b`, from their own CRCs.
template <class Crc>
    requires requires { typename Crc::polynomial; }
[[nodiscard]] constexpr digest<Crc> combine(const digest<Crc>& a, const digest<Crc>& b,
                                            std::uint64_t size_of_b) noexcept {
    digest<Crc> joined;
    detail::combine_crcs<typename Crc::polynomial>(a.bytes().data(), b.bytes().data(), size_of_b,
                                                   storage_for(joined, Crc::digest_size()));
    return joined;
}

} // namespace hashlanes
HASHLANES_END_HIDDEN
