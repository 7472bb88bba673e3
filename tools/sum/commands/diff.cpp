#include "sum/commands/survey.hpp"
#include "sum/tree/scope.hpp"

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

void leave_out_excluded(std::array<side, 2>& sides, tree where, judge& verdicts) {
    if (!sides[0].base && !sides[1].base) {
        where.recorded_excludes.clear();
        where.recorded_includes.clear();
    }
    const scope walked{where};
    for (std::size_t i = 0; i < 2; ++i) {
        if (std::optional<loaded_manifest>& manifest = sides[i].manifest) {
            const side& other = sides[1 - i];
            tree as_other{};
            if (other.manifest) {
                walk_as_described(as_other, other.manifest->scan.described);
            }
            const scope walked_by_other{as_other};
            for (record& each : manifest->files.records) {
                each.is_set_aside =
                    walked.excludes(each.key()) || (walked_by_other.excludes(each.key()) &&
                                                    other.files().find(each.key()).empty());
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
