#pragma once

// How --audit, --update and --diff come by the two listings that they compare.

#include "sum/commands/head_start.hpp"
#include "sum/commands/tree_feed.hpp"
#include "sum/tree/diff.hpp"

namespace sum {

struct loaded_manifest {
    std::string path;
    listing files{};
    scan_summary scan{};
    selection choice;
    std::optional<claim> first_claim{};

    // Those of its description, or else of its first file.
    [[nodiscard]] std::vector<const method*> usual_methods() const;
    // Has `where` walked as the manifest was, too, and leave the manifest out.
    void shape(tree& where) const;
    // Says how many of its files are set aside, and fails the run if all are.
    void account_for_excluded(judge& verdicts) const;
};

// Resolves its names in `base`, if there is one. Its diagnostics go to `verdicts`.
loaded_manifest load_manifest(const invocation& run, const std::string& path, const root* base,
                              judge& verdicts, head_start* meanwhile = nullptr);

// The tree that the command line names: by default, all under -C or the current directory.
tree tree_of(const invocation& run);

struct survey_terms {
    std::vector<const method*> for_new_files;
    bool for_known_files_too = false;
    bool trusts_stamps = false; // A file with its known size and time is not read.
};

// Hashes the files of `where`, which `source` gives, so that they can be compared with `known`. The
// result may point into that. Errors go to `verdicts`.
listing survey(const invocation& run, const tree& where, inputs& source, const listing& known,
               const survey_terms& terms, judge& verdicts);

// Passes a difference on to be judged.
void report(const invocation& run, const difference& file, judge& verdicts,
            const loaded_manifest* source = nullptr);

} // namespace sum
