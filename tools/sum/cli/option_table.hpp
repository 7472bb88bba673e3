#pragma once

// The one description of the options, from which parsing, --help, the man pages and the bash
// completion all come.

#include "sum/cli/options.hpp"
#include "sum/cli/tool.hpp"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sum {

struct option {
    using setter = void (*)(options&);

    std::string_view group;
    char letter; // Or 0.
    std::string_view name;
    std::string_view value; // Its placeholder; empty for a flag.
    std::variant<bool options::*, setter, std::string options::*, unsigned options::*,
                 std::vector<std::string> options::*>
        target;
    std::string_view help; // Empty hides the option.
};

// Abbreviations of these keep their meaning, whatever options we add.
bool is_gnu_option(const option& which);

std::vector<option> options_of(const tool& self);

struct example {
    std::string_view purpose;
    std::string command;
};

std::vector<example> examples_of(const tool& self);

} // namespace sum
