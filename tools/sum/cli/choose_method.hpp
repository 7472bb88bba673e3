#pragma once

#include "sum/cli/options.hpp"
#include "sum/methods/selection.hpp"
#include "sum/cli/tool.hpp"

namespace sum {

// Resolves -a, -l, -2, -3, --key-file, --nonce and --part-size. One that the algorithm would ignore
// is an error.
selection choose_method(const tool& self, const options& given);

} // namespace sum
