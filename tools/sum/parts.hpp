#pragma once

// Digests over the parts of a file, as S3 and Dropbox report them.

#include "sum/method.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace sum {

// Ten times what S3 allows. It bounds the digests that wait for an earlier part.
inline constexpr std::uint64_t max_parts = 100'000;

struct cut {
    std::uint64_t part_size = 0; // 0 for a plain digest.
    bool always = false;         // Otherwise a file smaller than one part gets a plain digest.

    [[nodiscard]] bool applies_to(std::uint64_t size) const {
        return part_size != 0 && (always || size >= part_size);
    }
    [[nodiscard]] std::uint64_t parts_of(std::uint64_t size) const {
        return size == 0 ? 0 : (size - 1) / part_size + 1;
    }
    bool operator==(const cut&) const = default;
};

// The cuts to try, likeliest first, to get `expected`; if that is empty, the one to write with.
// A stream has no size.
std::vector<cut> cuts_for(const method& how, const checksum& expected,
                          std::optional<std::uint64_t> size);

bool exceeds_part_limit(const method& how, cut at, std::uint64_t size);

// Takes the digests of a file's parts, in order.
class part_list {
public:
    explicit part_list(const method& how) : how_{&how}, digests_{how.algorithm} {}

    void add(const hashlanes::any_digest& part);
    [[nodiscard]] std::uint64_t size() const;
    [[nodiscard]] checksum finish() const;

private:
    const method* how_;
    hashlanes::hasher<hashlanes::any_algorithm> digests_;
};

// Takes a file's bytes, in order, for any method.
class digester {
public:
    digester(const method& how, cut at) : how_{&how}, cut_{at}, part_{how.algorithm}, parts_{how} {}

    void update(std::span<const std::byte> data);
    [[nodiscard]] checksum finish() const;

private:
    const method* how_;
    cut cut_;
    hashlanes::hasher<hashlanes::any_algorithm> part_;
    part_list parts_;
};

} // namespace sum
