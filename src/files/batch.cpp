#include "files/batch.hpp"

#include <algorithm>
#include <ranges>

namespace hashlanes::files {

std::span<std::byte> batch::space() {
    if (is_full()) {
        hash();
    }
    return memory_.subspan(used_, largest_file + 1);
}

bool batch::can_take(std::span<const digest_plan> plans, std::size_t size) {
    return std::ranges::all_of(plans, [size](const digest_plan& each) {
        return each.part_size == 0 && size <= each.size_limit;
    });
}

void batch::add(slot& owner, std::size_t size) {
    const std::span<const digest_plan> plans = owner.plans();
    if (messages_.empty() && !plans.empty()) {
        // Few lanes do best while the files are in the level-2 cache. Many need more files, or
        // the longest would leave the others idle.
        enough_ =
            std::max<std::size_t>(chosen_kernels(*plans[0].algorithm).lanes, 5) * largest_file;
    }
    owner.found.digests.resize(plans.size());
    for (std::size_t i = 0; i < plans.size(); ++i) {
        messages_.push_back({&plans[i], memory_.subspan(used_, size), &owner.found.digests[i]});
    }
    ++files_;
    used_ = std::min(used_ + (size + 63) / 64 * 64, memory_.size());
}

void batch::hash() {
    for (auto first = messages_.begin(); first != messages_.end();) {
        const any_algorithm& alg = *first->plan->algorithm;
        const auto end = std::partition(first, messages_.end(), [&](const message& each) {
            return each.plan->algorithm == &alg;
        });
        const std::span alike{first, end};
        hash_many(alg, std::views::transform(alike, &message::content),
                  std::views::transform(alike, [](message& each) -> auto& { return *each.digest; }),
                  std::views::transform(alike, [](message& each) { return each.plan->nonce; }));
        first = end;
    }
    messages_.clear();
    files_ = used_ = 0;
}

} // namespace hashlanes::files
