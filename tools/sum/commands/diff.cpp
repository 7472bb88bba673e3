#include "sum/commands/survey.hpp"
#include "sum/tree/scope.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace sum {
namespace {

// OLD or NEW: a tree, whose names count from it, or else a manifest.
struct side {
    std::optional<root> base;
    std::optional<loaded_manifest> manifest{};
    listing surveyed{};

    [[nodiscard]] const listing& files() const { return manifest ? manifest->files : surveyed; }
};

side side_at(const std::string& path) {
    return {path != "-" && os::is_directory(path) ? std::optional{root{path}} : std::nullopt};
}

// Whether `globs` explain why `files` lacks `key`. A directory that has entries there was walked,
// whatever its name: it may have been an operand, or on the way to one.
bool is_kept_out(std::string_view key, const listing& files, const filter& globs) {
    const auto next = std::ranges::lower_bound(files.records, key, {}, &record::key);
    const auto shared_with = [&](const record& each) {
        const std::string_view same{key.begin(), std::ranges::mismatch(key, each.key()).in1};
        return same.rfind('/') + 1;
    };
    const bool has_next = next != files.records.end();
    return !(has_next && next->key() == key) &&
           globs.matches_file_or_parent(
               key, std::max(has_next ? shared_with(*next) : 0,
                             next != files.records.begin() ? shared_with(*std::prev(next)) : 0));
}

void leave_out_excluded(std::array<side, 2>& sides, tree where, judge& verdicts) {
    if (!sides[0].base && !sides[1].base) {
        where.recorded_excludes.clear();
    }
    const scope walked{where};
    for (std::size_t i = 0; i < 2; ++i) {
        if (std::optional<loaded_manifest>& manifest = sides[i].manifest) {
            const std::optional<loaded_manifest>& other = sides[1 - i].manifest;
            const filter others{other && other->scan.described ? other->scan.described->excludes
                                                               : std::vector<std::string>{}};
            for (record& each : manifest->files.records) {
                each.is_set_aside =
                    walked.excludes(each.key()) ||
                    (!others.empty() && is_kept_out(each.key(), sides[1 - i].files(), others));
            }
            manifest->account_for_excluded(verdicts);
        }
    }
    for (side& each : sides) {
        if (each.manifest) {
            std::erase_if(each.manifest->files.records, std::mem_fn(&record::is_set_aside));
        }
    }
}

} // namespace

bool compare_two(const invocation& run) {
    judge verdicts = judge_of(run, true);
    std::array sides{side_at(run.given.operands[0]), side_at(run.given.operands[1])};
    tree where{{}, {"."}, run.excludes, run.given.follow_links, true, true};
    survey_terms terms{run.choice.chosen()};
    const loaded_manifest* source = nullptr;
    for (std::size_t i = 0; i < 2; ++i) {
        if (!sides[i].base) {
            const std::optional<root>& other = sides[1 - i].base;
            source = &sides[i].manifest.emplace(
                load_manifest(run, run.given.operands[i], other ? &*other : nullptr, verdicts));
            if (!verdicts.require_entries(source->path, source->scan)) {
                return verdicts.abandon();
            }
            source->shape(where);
            terms.for_new_files = source->usual_methods();
        }
    }
    leave_out_excluded(sides, where, verdicts);
    for (std::size_t i = 0; i < 2; ++i) {
        if (const std::optional<root>& base = sides[i].base) {
            where.base = *base;
            inputs files{where, most_listers(run.given)};
            sides[i].surveyed = survey(run, where, files, sides[1 - i].files(), terms, verdicts);
        }
    }

    diff(sides[0].files(), sides[1].files(),
         [&](const difference& file) { report(run, file, verdicts, source); });
    if (verdicts.so_far()[status::uncompared] > 0) {
        verdicts.words().remark(
            "UNCOMPARED files have digests of different algorithms, keys or salts");
    }
    for (const side& each : sides) {
        if (each.manifest) {
            verdicts.end_manifest(each.manifest->path, each.manifest->scan, each.manifest->choice);
        }
    }
    return verdicts.conclude();
}

} // namespace sum
