#pragma once

#include "sum/manifest/forms.hpp"

namespace sum {

// One digest as it comes off a web page, a header or a terminal, in any number of lines. Gives an
// entry, with a name only if the text has one, or the reason why not. `hint` is a tag that settles
// an ambiguity.
parsed_line parse_pasted(std::string_view text, const selection& choice,
                         std::string_view hint = {});

} // namespace sum
