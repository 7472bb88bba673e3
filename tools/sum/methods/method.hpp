#pragma once

#include <hashlanes/files.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sum {

struct checksum {
    hashlanes::any_digest digest;
    std::uint32_t parts = 0; // The "-N" of an S3 value, or 0 where there is none.

    [[nodiscard]] std::size_t size() const { return digest.bytes().size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }
};

// Hex in either case, or base64, perhaps with S3's quotes and "-N". Where both fit, `size` in bytes
// decides, and without it, hex.
std::optional<checksum> parse_checksum(std::string_view text, std::size_t size = 0);

struct method;

// A way to make a checksum from the digests of a file's parts.
struct part_scheme {
    enum class count : std::uint8_t {
        never,
        always,
        mostly // One of S3's calls leaves it off.
    };

    std::string_view name;
    std::string_view algorithm;
    bool in_base64;
    count shown;
    // The digests to take, likeliest first, to get `expected`; if that is empty, those to write.
    std::vector<hashlanes::digest_plan> (*plans)(const method& how, const checksum& expected,
                                                 std::optional<std::uint64_t> size);
};

// What a name given to -a, or a tag, stands for.
struct method_info {
    std::string name; // In lower case, and our spelling.
    const part_scheme* scheme;
    hashlanes::algorithm_info sizes;

    [[nodiscard]] bool has_count() const {
        return scheme != nullptr && scheme->shown != part_scheme::count::never;
    }
};

std::optional<method_info> find_method(std::string_view name);
// The names for -a. Of algorithms with many sizes, just the stem.
std::vector<std::string> listed_names();
// The methods that a checksum may be of if nothing names one: those with no key and one size.
std::vector<std::string_view> names_fitting(const checksum& value);

// One way to turn a file into a checksum, key and all.
struct method {
    // An empty key or nonce stands for zeros.
    method(const method_info& known, std::span<const std::byte> key,
           std::span<const std::byte> given_nonce, std::uint64_t given_part_size);
    method(const method&) = delete;
    method& operator=(const method&) = delete;

    method_info info;
    std::string tag;
    hashlanes::any_algorithm algorithm;
    std::vector<std::byte> nonce;
    hashlanes::digest_plan whole; // For the plain digest of the whole file.
    std::uint64_t part_size;      // From --part-size, or 0.

    [[nodiscard]] std::size_t size() const { return algorithm.digest_size(); }
    void append(std::string& text, const checksum& value, bool in_base64) const;
    [[nodiscard]] std::optional<checksum> parse(std::string_view text) const;
    [[nodiscard]] bool counts_agree(std::uint32_t expected, std::uint32_t actual) const;
    [[nodiscard]] bool matches(const checksum& expected, const checksum& actual) const;
};

// What someone says of a file's content.
struct claim {
    const method* how = nullptr;
    checksum value{}; // If empty, this only asks what the value is.
    std::uint64_t line = 0;
    std::optional<std::uint64_t> size{};
    // A claim for an algorithm that the user did not choose may be a damaged one for theirs. So it
    // can fail a file, but does not vouch for it.
    bool vouches = true;
    bool is_tagged = true; // Or else its algorithm was assumed.

    [[nodiscard]] bool holds_for(const checksum& actual, std::uint64_t actual_size) const {
        return how->matches(value, actual) && size.value_or(actual_size) == actual_size;
    }
};

} // namespace sum
