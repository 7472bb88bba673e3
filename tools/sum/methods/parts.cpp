#include "sum/methods/parts.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace sum {
namespace {

using hashlanes::digest_plan;
using hashlanes::detail::divided_up;

constexpr std::uint64_t mib = 1 << 20;
constexpr std::uint64_t most_s3_parts = 10'000;
constexpr std::uint64_t largest_s3_part = std::uint64_t{5} << 30;
constexpr std::size_t most_guesses = 32; // Each is one more digest to take.

digest_plan whole_up_to(const method& how, std::uint64_t limit) {
    return {&how.algorithm, how.nonce, 0, limit};
}

digest_plan cut_at(const method& how, std::uint64_t part_size) {
    const bool is_limited = part_size == how.part_size && part_size < UINT64_MAX / max_parts;
    return {&how.algorithm, how.nonce, part_size, is_limited ? part_size * max_parts : UINT64_MAX};
}

// aws-cli doubles its 8 MiB until S3's 10,000 parts suffice.
std::uint64_t default_part_size(std::optional<std::uint64_t> size) {
    std::uint64_t part_size = 8 * mib;
    while (divided_up(size.value_or(0), part_size) > most_s3_parts) {
        part_size *= 2;
    }
    return part_size;
}

// Those of aws-cli, rclone, s3cmd, minio-go and the web console; then, for a file too large for
// the smallest, those of the SDKs for C and Java, and for Go.
std::vector<std::uint64_t> uploaders_sizes(std::uint64_t size) {
    std::vector<std::uint64_t> sizes{default_part_size(size), 5 * mib, 15 * mib, 16 * mib,
                                     17'179'870};
    if (size >= 5 * mib * most_s3_parts) {
        sizes.insert(sizes.end(), {divided_up(size, most_s3_parts), size / most_s3_parts + 1});
    }
    return sizes;
}

// Multiples of `unit` that may cut `size` into `parts`, the round ones that people pick first.
std::vector<std::uint64_t> multiples(std::uint64_t unit, std::uint64_t size, std::uint64_t parts) {
    std::vector<std::uint64_t> counts;
    for (std::uint64_t count = std::max<std::uint64_t>(size / parts / unit, 1);
         count * unit <= largest_s3_part && divided_up(size, count * unit) >= parts; ++count) {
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
        count *= unit;
    }
    return counts;
}

template <class Fits>
void add_guesses(const method& how, const std::vector<std::uint64_t>& part_sizes, Fits fits,
                 std::vector<digest_plan>& plans) {
    for (const std::uint64_t part_size : part_sizes) {
        if (fits(part_size) && plans.size() < most_guesses &&
            std::ranges::count(plans, part_size, &digest_plan::part_size) == 0) {
            plans.push_back(cut_at(how, part_size));
        }
    }
}

} // namespace

// The checksum of one part follows from the digest of the whole, so no plan is made for it.
std::vector<digest_plan> s3_plans(const method& how, const checksum& expected,
                                  std::optional<std::uint64_t> size) {
    const std::uint64_t usual = how.part_size != 0 ? how.part_size : default_part_size(size);
    if (expected.empty()) {
        if (!size) {
            return {whole_up_to(how, s3_threshold - 1), cut_at(how, usual)};
        }
        return {*size < s3_threshold ? whole_up_to(how, s3_threshold - 1) : cut_at(how, usual)};
    }
    if (expected.parts == 1) {
        return {whole_up_to(how, how.part_size != 0 ? how.part_size : UINT64_MAX)};
    }
    if (expected.parts != 0 && (!size || how.part_size != 0)) {
        return {cut_at(how, usual)};
    }
    std::vector<digest_plan> plans;
    if (size && expected.parts != 0) {
        const auto fits = [&](std::uint64_t each) {
            return divided_up(*size, each) == expected.parts;
        };
        for (const auto& part_sizes :
             {uploaders_sizes(*size), multiples(mib, *size, expected.parts),
              multiples(5'000'000, *size, expected.parts)}) {
            add_guesses(how, part_sizes, fits, plans);
        }
        return plans;
    }
    plans.push_back(how.whole);
    if (how.info.scheme->shown == part_scheme::count::mostly) {
        const auto fits = [&](std::uint64_t each) { return !size || *size > each; };
        add_guesses(how, {usual}, fits, plans);
        add_guesses(how, size ? uploaders_sizes(*size) : std::vector<std::uint64_t>{}, fits, plans);
    }
    return plans;
}

std::vector<digest_plan> dropbox_plans(const method& how, const checksum& /*expected*/,
                                       std::optional<std::uint64_t> size) {
    constexpr std::uint64_t part_size = 4 * mib;
    const bool is_one_part = size > 0U && size <= part_size;
    return {is_one_part ? whole_up_to(how, part_size) : cut_at(how, part_size)};
}

} // namespace sum
