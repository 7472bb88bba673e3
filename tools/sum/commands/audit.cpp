#include "sum/commands/survey.hpp"
#include "sum/tree/scope.hpp"

namespace sum {

bool audit_tree(const invocation& run) {
    tree where = tree_of(run);
    judge verdicts = judge_of(run, true);
    head_start walking{run.given, where};
    loaded_manifest manifest = load_manifest(run, run.given.audit, &run.base, verdicts, &walking);
    if (!verdicts.require_entries(manifest.path, manifest.scan)) {
        return verdicts.abandon();
    }
    manifest.shape(where);
    const scope walked{where};
    for (record& each : manifest.files.records) {
        each.is_set_aside = walked.excludes(each.key());
    }

    survey_terms terms;
    terms.for_new_files = run.given.ignore_new ? terms.for_new_files : manifest.usual_methods();
    const listing found = survey(run, where, walking.finish(), manifest.files, terms, verdicts);
    diff(manifest.files, found,
         [&](const difference& file) { report(run, file, verdicts, &manifest); });
    manifest.account_for_excluded(verdicts);
    if (manifest.files.records.empty()) {
        verdicts.fail(about_line(manifest.path, 0, "no file was verified"));
    }
    verdicts.end_manifest(manifest.path, manifest.scan, manifest.choice);
    return verdicts.conclude();
}

} // namespace sum
