#pragma once

#include "sum/console.hpp"
#include "sum/engine/engine.hpp"
#include "sum/options.hpp"
#include "sum/selection.hpp"

namespace sum {

struct invocation {
    const options& given;
    selection& choice;
    engine_settings settings;
    console& out;
};

// Each returns whether it succeeded.
bool write_manifest(invocation& run);
bool check_manifests(invocation& run);
bool audit_tree(invocation& run);
bool check_expected(invocation& run);

} // namespace sum
