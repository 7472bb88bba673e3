#pragma once

// Messages that the checking modes share.

#include "sum/console.hpp"
#include "sum/manifest/scanner.hpp"

#include <optional>
#include <string>

namespace sum {

// GNU's "WARNING: 2 lines are improperly formatted", unless the count is zero.
void warn_of(console& out, std::uint64_t count, std::string_view one, std::string_view several);
void warn_of_malformed_lines(console& out, const scan_summary& scan);
// False if the manifest could not be read or has no entries. It says so in the second case.
bool require_entries(console& out, const scan_summary& scan);

// What to tell the user about the part size behind a check's result, if anything.
std::optional<std::string> part_size_remark(const task& checked);

} // namespace sum
