#pragma once

// Writing a manifest destroys nothing but an old manifest. These throw if it would.

#include "sum/commands/commands.hpp"
#include "sum/report/output_file.hpp"

namespace sum {

void protect_other_roles(const output_file& destination, const std::string& path,
                         const options& given);
void protect_unless_manifest(const output_file& destination, const invocation& run);

} // namespace sum
