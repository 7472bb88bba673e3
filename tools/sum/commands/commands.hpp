#pragma once

#include "sum/cli/options.hpp"
#include "sum/methods/selection.hpp"
#include "sum/report/console.hpp"
#include "sum/tree/names.hpp"

namespace sum {

struct invocation {
    const options& given;
    selection choice;
    root base;                         // The directory of -C.
    std::vector<std::string> excludes; // Those of --exclude-from too.
    bool like_gnu;
    console& out;
};

// Each returns whether it succeeded.
bool write_manifest(const invocation& run);
bool check_manifests(const invocation& run);
bool check_expected(const invocation& run);
bool audit_tree(const invocation& run);
bool update_manifest(const invocation& run);
bool compare_two(const invocation& run);

} // namespace sum
