#pragma once

#include <hashlanes/files.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <vector>

namespace hashlanes::files {

inline constexpr std::uint64_t end_of_file = UINT64_MAX;

class digest_set;

// One plan's share of a range: a run of whole parts, or the whole file.
struct track {
    digest_set* owner;
    std::size_t plan;
    std::uint64_t part_size; // `end_of_file` if the file is not cut.
    std::uint64_t position;
    std::uint64_t end;
    hasher<any_algorithm> part;

    [[nodiscard]] const any_algorithm* algorithm() const;
};

// A stretch of a file that can be hashed by itself, in one pass. Tracks are sorted by algorithm.
struct range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::vector<track> tracks;
};

// All the digests of one file. If each of them is made from parts, the file divides into ranges,
// which may be hashed in any order and on any thread.
class digest_set {
public:
    // Without a `size`, there is one range. That one is open-ended unless `exactly`.
    digest_set(std::span<const digest_plan> plans, std::optional<std::uint64_t> size, bool exactly);

    [[nodiscard]] std::uint64_t range_count() const { return range_count_; }
    // How many ranges like these fill the lanes of a kernel.
    [[nodiscard]] std::size_t lanes() const { return lanes_; }

    [[nodiscard]] range open_range(std::uint64_t index);
    // After all of the range's bytes, or all that there were.
    void close_range(range& done);
    // After the last range. `size` is what was read.
    [[nodiscard]] std::vector<any_digest> digests(std::uint64_t size) const;

private:
    friend struct track;
    friend class chunk_mixer;

    // Takes the digests of one plan's parts in any order, and joins them in their own.
    struct fold {
        std::uint64_t part_size = end_of_file;
        std::uint64_t joined = 0;
        any_digest whole;                              // The one part, or the CRC so far.
        std::optional<hasher<any_algorithm>> of_parts; // For a plan with a part size.
        std::map<std::uint64_t, std::pair<any_digest, std::uint64_t>> early;
    };

    [[nodiscard]] bool is_wanted(const digest_plan& plan) const;
    void end_part(track& of);

    std::span<const digest_plan> plans_;
    std::optional<std::uint64_t> size_;
    std::uint64_t end_ = end_of_file;
    std::uint64_t range_size_ = end_of_file;
    std::uint64_t range_count_ = 1;
    std::size_t lanes_ = 1;

    std::mutex mutex_;
    std::vector<fold> folds_;
};

// Gathers chunks for the tracks of any ranges, and runs them through the lanes together.
class chunk_mixer {
public:
    // `chunk` lies at `offset` in the file. Each track takes the piece that is its own.
    void add(std::span<track> tracks, std::uint64_t offset, std::span<const std::byte> chunk);
    void run();

private:
    struct share {
        track* to;
        std::span<const std::byte> rest;
    };

    std::vector<share> shares_;
    std::vector<std::span<const std::byte>> pieces_;
};

} // namespace hashlanes::files
