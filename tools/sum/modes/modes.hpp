#pragma once

#include "sum/console.hpp"
#include "sum/engine/engine.hpp"
#include "sum/options.hpp"
#include "sum/selection.hpp"

#include <optional>
#include <string>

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

// Of a regular file, where "-" is standard input.
std::optional<os::identity> identity_of(const std::string& path);
std::optional<os::identity> identity_of(const os::file& opened);

// What to tell the user about the part size behind a check's result, if anything.
std::optional<std::string> part_size_remark(const task& checked);

} // namespace sum
