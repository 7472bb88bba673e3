#pragma once

#include "sum/methods/method.hpp"
#include "sum/tree/names.hpp"

#include <deque>
#include <ranges>
#include <string_view>

namespace sum {

inline std::string_view bytes_of(const checksum& value) {
    return {reinterpret_cast<const char*>(value.digest.bytes().data()), value.size()};
}

// One checksum of one file. There may be millions, so it points to its name and digest.
struct record {
    static constexpr std::uint64_t unknown_size = UINT64_MAX;
    static constexpr hashlanes::file_time unknown_time = hashlanes::file_time::min();

    std::string_view name;
    const method* how = nullptr;       // Null if the file was not read.
    const std::byte* digest = nullptr; // Null too if no part size could be tried.
    std::uint64_t size = unknown_size;
    hashlanes::file_time modified = unknown_time;
    std::uint32_t parts = 0;
    bool vouches = true;        // See `claim`.
    bool is_computed = false;   // As opposed to stated by a manifest.
    bool is_unreadable = false; // Then it may be a directory.
    bool is_set_aside = false;  // No one looked for it, so it cannot be missing.

    [[nodiscard]] std::string_view key() const { return without_dot(name); }
    [[nodiscard]] std::string_view digest_bytes() const;
    [[nodiscard]] claim as_claim() const;
};

// The records of one file, which is all that share a key.
using file_records = std::ranges::subrange<std::deque<record>::const_iterator>;

// What a manifest says, or what a tree holds.
class listing {
public:
    listing() = default;
    listing(listing&&) = default;
    listing& operator=(listing&&) = default;

    // These copy into the listing. A record may point into another one that outlives it.
    std::string_view keep(std::string_view bytes);
    const std::byte* keep(const checksum& value);

    // Once they are all in, `sort` them. The rest needs that.
    std::deque<record> records;
    void sort();

    [[nodiscard]] file_records file_at(const std::deque<record>::const_iterator& first) const;
    // Quick if `key` is that of `hint`.
    [[nodiscard]] file_records find(std::string_view key,
                                    std::deque<record>::const_iterator hint) const;
    [[nodiscard]] file_records find(std::string_view key) const { return find(key, records.end()); }

private:
    std::deque<std::string> blocks_;
};

} // namespace sum
