#include "sum/methods/answers.hpp"

#include "sum/methods/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sum {
namespace {

using hashlanes::digest_plan;

constexpr std::size_t most_plans = 96;

std::vector<digest_plan> plans_for(std::span<const claim> claims,
                                   std::optional<std::uint64_t> size) {
    std::vector<digest_plan> plans;
    for (const claim& each : claims) {
        const method& how = *each.how;
        for (const digest_plan& plan : how.info.scheme != nullptr
                                           ? how.info.scheme->plans(how, each.value, size)
                                           : std::vector{how.whole}) {
            const auto known = std::ranges::find_if(plans, [&](const digest_plan& other) {
                return other.algorithm == plan.algorithm && other.part_size == plan.part_size;
            });
            if (known != plans.end()) {
                known->size_limit = std::max(known->size_limit, plan.size_limit);
            } else if (plans.size() < most_plans || plan.part_size == 0) {
                plans.push_back(plan);
            }
        }
    }
    return plans;
}

} // namespace

void ask_about(std::span<const claim> claims, hashlanes::file_request& request) {
    if (claims.size() == 1 && claims[0].how->info.scheme == nullptr) {
        request.plans = {&claims[0].how->whole, 1};
    } else if (!claims.empty()) {
        request.choose_plans = [claims](auto size) { return plans_for(claims, size); };
    }
}

std::vector<answer> answers_in(const hashlanes::file_result& result, const method& how) {
    const bool counts = how.info.has_count();
    std::vector<answer> all;
    for (std::size_t i = 0; i < result.plans.size(); ++i) {
        const digest_plan& plan = result.plans[i];
        const hashlanes::any_digest& digest = result.digests[i];
        if (plan.algorithm != &how.algorithm || digest.bytes().empty()) {
            continue;
        }
        const auto parts = static_cast<std::uint32_t>(plan.parts_of(result.size));
        if (plan.part_size != 0 && (parts != 0 || !counts)) {
            all.push_back({{digest, counts ? parts : 0}, plan.part_size});
        }
        if (plan.part_size == 0 && (how.info.scheme == nullptr || counts)) {
            all.push_back({{digest}});
        }
        if (plan.part_size == 0 && how.info.scheme != nullptr) { // The file as its one part.
            all.push_back({{hash(how.algorithm, digest.bytes()), counts ? 1U : 0U}});
        }
    }
    return all;
}

answer answer_to(const claim& asked, const hashlanes::file_result& result) {
    const method& how = *asked.how;
    if (how.info.scheme == nullptr) {
        const auto plan = std::ranges::find(result.plans, &how.algorithm, &digest_plan::algorithm);
        return {{result.digests[static_cast<std::size_t>(plan - result.plans.begin())]}};
    }
    const std::vector<answer> all = answers_in(result, how);
    const auto first_that = [&](auto fits) {
        const auto found = std::ranges::find_if(all, fits);
        return found != all.end() ? *found : answer{};
    };
    if (asked.value.empty()) {
        // A pipe was cut before its size was known.
        const std::uint64_t usual = how.info.scheme->plans(how, {}, result.size)[0].part_size;
        return first_that([&](const answer& each) {
            return !how.info.has_count() || each.part_size == usual ||
                   (!result.identity && each.part_size != 0 && usual != 0);
        });
    }
    const answer matching =
        first_that([&](const answer& each) { return how.matches(asked.value, each.value); });
    return !matching.value.empty() ? matching : first_that([&](const answer& each) {
        return (each.value.parts == 0) == (asked.value.parts == 0);
    });
}

std::string reason_for_no_answer(const method& how, const hashlanes::file_result& result) {
    return how.part_size != 0 && result.size / how.part_size >= max_parts
               ? fmt::format("--part-size makes more than {} parts of it; choose a larger size",
                             max_parts)
               : make_error_code(hashlanes::file_errc::changed).message();
}

std::string part_size_remark(const claim& asked, const hashlanes::file_result& result) {
    const method& how = *asked.how;
    if (!how.info.has_count() ||
        (how.info.scheme->shown == part_scheme::count::always && asked.value.parts == 0)) {
        return "";
    }
    const answer given = answer_to(asked, result);
    const auto in_words = [](std::uint64_t size) {
        return size % (1 << 20) == 0 ? fmt::format("{} MiB", size >> 20)
                                     : fmt::format("{} bytes", size);
    };
    if (how.matches(asked.value, given.value)) {
        return given.value.parts > 1 ? "matched with a part size of " + in_words(given.part_size)
                                     : "";
    }
    if (given.value.empty()) {
        return fmt::format("no part size could be tried: {} cuts {} bytes into {} part{}",
                           how.part_size != 0 ? "--part-size never" : "none of the usual ones",
                           result.size, asked.value.parts, asked.value.parts == 1 ? "" : "s") +
               (how.part_size != 0 ? "" : "; the file may be another, or try --part-size");
    }
    if (!result.identity && asked.value.parts != 1) {
        return fmt::format("no part size matched, but a pipe is read once, so only {} was tried; "
                           "give --part-size, or the file itself",
                           in_words(how.part_size != 0 ? how.part_size : s3_threshold));
    }
    if (how.part_size != 0 && asked.value.parts != 0) {
        return "no part size matched; only that of --part-size was tried";
    }
    return "no part size matched: either the file differs, or the upload had unusual or unequal "
           "parts, or SSE-KMS or SSE-C; try --part-size";
}

} // namespace sum
