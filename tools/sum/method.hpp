#pragma once

#include <hashlanes/any.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sum {

// Whether a digest covers a file as a whole or the digests of its parts.
enum class scheme : std::uint8_t { whole, s3_etag, s3_sha, dropbox };

struct checksum {
    hashlanes::any_digest digest;
    std::uint32_t parts = 0; // The "-N" of an S3 value, or 0 where there is none.

    [[nodiscard]] bool empty() const { return digest.bytes().empty(); }
};

// What a name given to -a, or a tag in lower case, stands for.
struct method_info {
    std::string algorithm;
    scheme style;
    hashlanes::algorithm_info sizes;
};

std::optional<method_info> find_method(std::string_view name);

// One way to turn a file into a checksum, key and all.
struct method {
    std::string tag;
    hashlanes::any_algorithm algorithm;
    std::vector<std::byte> nonce;
    scheme style = scheme::whole;
    std::uint64_t part_size = 0; // From --part-size, or 0.
    std::size_t lanes = 1;

    // An empty key or nonce stands for zeros. Throws unless `find_method` knows the name.
    static method named(std::string_view name, std::span<const std::byte> key = {},
                        std::span<const std::byte> nonce = {}, std::uint64_t part_size = 0);

    [[nodiscard]] std::string format(const checksum& value) const;
    // Hex in either case, or base64 where `style` or the caller calls for it.
    [[nodiscard]] std::optional<checksum> parse(std::string_view text, bool allow_base64) const;
    [[nodiscard]] bool matches(const checksum& expected, const checksum& actual) const;
};

} // namespace sum
