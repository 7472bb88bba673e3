#pragma once

// A line that no form can read is passed over only if it is plainly not an entry. These are the
// signs that it may be one. One damaged byte cannot take all of them from an entry.

#include <cstddef>
#include <string_view>

namespace sum {

std::size_t longest_hex_run(std::string_view text);

// Why `line` may be an entry, or empty if it is prose. Our digests have `digits` hex digits.
std::string_view sign_of_entry(std::string_view line, std::size_t digits);

// Whether a file name may be the end of one entry and a whole second one.
bool may_hold_entry(std::string_view name, std::size_t digits);

// Whether words may be a file name, for all that they contain blanks.
bool has_extension(std::string_view text);
bool has_folder_or_extension(std::string_view text);

} // namespace sum
