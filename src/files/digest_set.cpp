#include "files/digest_set.hpp"

#include <algorithm>
#include <ranges>

namespace hashlanes::files {
namespace {

using detail::divided_up;

// The CRCs of pieces combine into that of the whole, so one file can use every thread.
constexpr std::uint64_t crc_piece = 8 << 20;
// Enough tracks to fill the lanes of two threads.
constexpr std::uint64_t tracks_wanted = 96;

bool combines(const any_algorithm& alg) {
    return any_algorithm::find(alg.name()).value_or(algorithm_info{}).combines;
}

} // namespace

const any_algorithm* track::algorithm() const { return owner->plans_[plan].algorithm; }

digest_set::digest_set(std::span<const digest_plan> plans, std::optional<std::uint64_t> size,
                       bool exactly)
    : plans_{plans}, size_{size}, folds_(plans.size()) {
    std::uint64_t shortest = end_of_file;
    std::uint64_t longest = 0;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const any_algorithm& alg = *plans[i].algorithm;
        if (plans[i].part_size != 0) {
            folds_[i].part_size = plans[i].part_size;
            folds_[i].of_parts.emplace(alg);
        } else if (size > crc_piece && combines(alg)) {
            folds_[i].part_size = crc_piece;
        }
        if (is_wanted(plans[i])) {
            shortest = std::min(shortest, folds_[i].part_size);
            longest = std::max(longest, folds_[i].part_size);
        }
        const auto alike = std::ranges::count(plans, &alg, &digest_plan::algorithm);
        lanes_ = std::max(lanes_, chosen_kernels(alg).lanes / static_cast<std::size_t>(alike));
    }

    if (size > longest && longest != 0) {
        // Where parts differ in size, neighbouring ranges overlap by up to one. Fewer overlap less.
        const std::uint64_t parts =
            shortest == longest ? 1 : *size / longest * plans.size() / tracks_wanted;
        range_size_ = longest * std::clamp<std::uint64_t>(parts, 1, 64);
        range_count_ = divided_up(*size, range_size_);
    }
    end_ = exactly || range_count_ > 1 ? size.value_or(0) : end_of_file;
}

bool digest_set::is_wanted(const digest_plan& plan) const {
    return size_.value_or(0) <= plan.size_limit;
}

range digest_set::open_range(std::uint64_t index) {
    range made{end_of_file, 0, {}};
    made.tracks.reserve(plans_.size());
    for (std::size_t i = 0; i < plans_.size(); ++i) {
        // A part belongs to the range in which it starts.
        const std::uint64_t step = folds_[i].part_size;
        const auto first_part_in = [&](std::uint64_t which) {
            return which == range_count_
                       ? end_
                       : std::min(divided_up(which * range_size_, step) * step, end_);
        };
        if (is_wanted(plans_[i])) {
            // One byte past its limit shows that the file is too long for a plan.
            const std::uint64_t limit = std::min(plans_[i].size_limit, end_of_file - 1) + 1;
            made.tracks.push_back({this, i, step, first_part_in(index),
                                   std::min(first_part_in(index + 1), limit),
                                   hasher{*plans_[i].algorithm}});
            made.begin = std::min(made.begin, made.tracks.back().position);
            made.end = std::max(made.end, made.tracks.back().end);
        }
    }
    made.begin = std::min(made.begin, made.end);
    std::ranges::sort(made.tracks, {}, &track::algorithm);
    return made;
}

void digest_set::close_range(range& done) {
    for (track& each : done.tracks) {
        const bool is_empty_whole = each.position == 0 && plans_[each.plan].part_size == 0;
        if (each.part.size() != 0 || is_empty_whole) {
            end_part(each);
        }
    }
}

void digest_set::end_part(track& of) {
    const digest_plan& plan = plans_[of.plan];
    const std::uint64_t index = (of.position - of.part.size()) / of.part_size;
    const std::pair ended{of.part.finalize(plan.nonce), of.part.size()};
    of.part.reset();

    const std::scoped_lock lock{mutex_};
    fold& into = folds_[of.plan];
    into.early.emplace(index, ended);
    for (; const auto next = into.early.extract(into.joined); ++into.joined) {
        const auto& [digest, size] = next.mapped();
        if (into.of_parts) {
            into.of_parts->update(digest.bytes());
        } else {
            into.whole =
                into.joined == 0 ? digest : combine(*plan.algorithm, into.whole, digest, size);
        }
    }
}

std::vector<any_digest> digest_set::digests(std::uint64_t size) const {
    std::vector<any_digest> all(plans_.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        const fold& from = folds_[i];
        if (is_wanted(plans_[i]) && size <= plans_[i].size_limit) {
            all[i] = from.of_parts ? from.of_parts->finalize(plans_[i].nonce) : from.whole;
        }
    }
    return all;
}

void chunk_mixer::add(std::span<track> tracks, std::uint64_t offset,
                      std::span<const std::byte> chunk) {
    for (track& each : tracks) {
        const std::uint64_t end = std::min(each.end, offset + chunk.size());
        if (each.position < end) {
            shares_.push_back({&each, chunk.subspan((each.position - offset) & SIZE_MAX,
                                                    (end - each.position) & SIZE_MAX)});
        }
    }
}

void chunk_mixer::run() {
    // Only neighbours share a kernel.
    std::ranges::sort(shares_, {}, [](const share& each) { return each.to->algorithm(); });
    while (!shares_.empty()) {
        pieces_.clear();
        for (share& each : shares_) {
            const std::uint64_t rest_of_part = each.to->part_size - each.to->part.size();
            pieces_.push_back(each.rest.first(
                std::min<std::uint64_t>(each.rest.size(), rest_of_part) & SIZE_MAX));
            each.rest = each.rest.subspan(pieces_.back().size());
            each.to->position += pieces_.back().size();
        }
        update_many(
            std::views::transform(shares_, [](share& each) -> auto& { return each.to->part; }),
            pieces_);
        for (const share& each : shares_) {
            if (each.to->part.size() == each.to->part_size) {
                each.to->owner->end_part(*each.to);
            }
        }
        std::erase_if(shares_, [](const share& each) { return each.rest.empty(); });
    }
}

} // namespace hashlanes::files
