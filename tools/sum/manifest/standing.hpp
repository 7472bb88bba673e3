#pragma once

// What a digest on a line counts for, whatever the line's form: the user's choice of algorithm
// makes it an entry, one to pass over, or a fault.

#include "sum/manifest/forms.hpp"

namespace sum {

inline parsed_line damaged(std::string reason) {
    return {line_kind::damaged, {}, std::move(reason)};
}

// An entry that these give has no name yet.
parsed_line tagged_claim(std::string_view tag, std::string_view digest, const selection& choice);
// Nothing if `word` is no digest. A short word can be one only if it `is_marked`, which means that
// two spaces or " *" follow it.
std::optional<parsed_line> untagged_claim(std::string_view word, const selection& choice,
                                          bool is_marked);

// For a checksum that could be of several methods.
std::string ambiguity_among(const std::vector<const method*>& fitting);

} // namespace sum
