#pragma once

// From claims to the digests that must be taken, and from those back to checksums.

#include "sum/methods/method.hpp"

namespace sum {

// Has the file read once for all of `claims`, which must last until its result is in.
void ask_about(std::span<const claim> claims, hashlanes::file_request& request);

struct answer {
    checksum value; // Empty if no part size could be tried.
    std::uint64_t part_size = 0;
};

// Every checksum under `how` that `result` gives, the likeliest first.
std::vector<answer> answers_in(const hashlanes::file_result& result, const method& how);
// The one that matches `asked`, or else the likeliest. For an empty claim, the one to write.
answer answer_to(const claim& asked, const hashlanes::file_result& result);

// Why there is no checksum to write, if `answer_to` gave none.
std::string reason_for_no_answer(const method& how, const hashlanes::file_result& result);
// What to tell the user about the part size behind a check, if anything.
std::string part_size_remark(const claim& asked, const hashlanes::file_result& result);

} // namespace sum
