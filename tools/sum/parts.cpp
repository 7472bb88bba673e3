#include "sum/parts.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace sum {
namespace {

constexpr std::uint64_t mib = 1 << 20;
constexpr std::size_t most_guesses = 32; // Each costs a pass over the file.

// aws-cli doubles its 8 MiB until S3's 10,000 parts suffice.
std::uint64_t default_part_size(std::optional<std::uint64_t> size) {
    cut at{8 * mib};
    while (size && at.parts_of(*size) > 10'000) {
        at.part_size *= 2;
    }
    return at.part_size;
}

// Those of aws-cli, rclone, s3cmd and the web console.
std::vector<std::uint64_t> uploaders_sizes(std::uint64_t size) {
    return {default_part_size(size), 5 * mib, 15 * mib, 17'179'870};
}

// Whole numbers of MiB that may cut `size` into `parts`, the round ones that people pick first.
std::vector<std::uint64_t> whole_mib_sizes(std::uint64_t size, std::uint64_t parts) {
    constexpr std::uint64_t largest = 5 << 10; // S3's limit.
    std::vector<std::uint64_t> counts;
    for (std::uint64_t count = std::max<std::uint64_t>(size / parts / mib, 1);
         count <= largest && cut{count * mib}.parts_of(size) >= parts; ++count) {
        counts.push_back(count);
    }
    std::ranges::sort(counts, {}, [](std::uint64_t count) {
        return std::tuple{!std::has_single_bit(count),
                          count % 100 != 0,
                          count % 50 != 0,
                          count % 64 != 0,
                          count % 10 != 0,
                          count % 5 != 0,
                          count % 8 != 0,
                          count};
    });
    for (std::uint64_t& count : counts) {
        count *= mib;
    }
    return counts;
}

std::vector<cut> cuts_giving(std::uint64_t parts, std::uint64_t size) {
    if (parts == 1) { // Every part size that holds the whole file gives the same digest.
        return {{std::max(size, default_part_size(size)), true}};
    }
    std::vector<cut> cuts;
    for (const auto& sizes : {uploaders_sizes(size), whole_mib_sizes(size, parts)}) {
        for (const std::uint64_t part_size : sizes) {
            const cut guess{part_size, true};
            if (guess.parts_of(size) == parts && cuts.size() < most_guesses &&
                std::ranges::count(cuts, guess) == 0) {
                cuts.push_back(guess);
            }
        }
    }
    return cuts;
}

} // namespace

std::vector<cut> cuts_for(const method& how, const checksum& expected,
                          std::optional<std::uint64_t> size) {
    if (how.style == scheme::whole) {
        return {cut{}};
    }
    if (how.style == scheme::dropbox) {
        return {{4 * mib, true}};
    }
    const std::uint64_t usual = how.part_size != 0 ? how.part_size : default_part_size(size);
    if (expected.empty()) {
        return {{usual, false}};
    }
    if (expected.parts != 0) {
        return size && how.part_size == 0 ? cuts_giving(expected.parts, *size)
                                          : std::vector<cut>{{usual, true}};
    }
    std::vector<cut> cuts{cut{}};
    if (how.style == scheme::s3_sha) { // The count may have been left off.
        cuts.push_back({usual, true});
        for (const std::uint64_t part_size :
             size ? uploaders_sizes(*size) : std::vector<std::uint64_t>{}) {
            if (part_size != usual) {
                cuts.push_back({part_size, true});
            }
        }
    }
    return cuts;
}

bool exceeds_part_limit(const method& how, cut at, std::uint64_t size) {
    return how.part_size != 0 && at.part_size == how.part_size && at.parts_of(size) > max_parts;
}

void part_list::add(const hashlanes::any_digest& part) { digests_.update(part.bytes()); }

std::uint64_t part_list::size() const { return digests_.size() / how_->algorithm.digest_size(); }

checksum part_list::finish() const {
    const bool shows_count = how_->style != scheme::dropbox;
    return {digests_.finalize(), shows_count ? static_cast<std::uint32_t>(size()) : 0};
}

void digester::update(std::span<const std::byte> data) {
    while (cut_.part_size != 0 && data.size() >= cut_.part_size - part_.size()) {
        const std::size_t rest_of_part = (cut_.part_size - part_.size()) & SIZE_MAX;
        parts_.add(part_.update(data.first(rest_of_part)).finalize());
        part_.reset();
        data = data.subspan(rest_of_part);
    }
    part_.update(data);
}

checksum digester::finish() const {
    if (!cut_.applies_to(parts_.size() * cut_.part_size + part_.size())) {
        return {part_.finalize(how_->nonce)};
    }
    // An upload to S3 has at least one part, even an empty one; an empty file in Dropbox has none.
    part_list all = parts_;
    if (part_.size() != 0 || (all.size() == 0 && how_->style != scheme::dropbox)) {
        all.add(part_.finalize());
    }
    return all.finish();
}

} // namespace sum
