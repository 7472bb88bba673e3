#pragma once

// The one description of the options, from which parsing, --help, the man pages and the bash
// completion all come.

#include "sum/options.hpp"
#include "sum/tool.hpp"

#include <span>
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
    std::variant<bool options::*, setter, std::string options::*, unsigned options::*> target;
    std::string_view help; // Empty hides the option.
};

std::vector<option> options_of(const tool& self);

struct example {
    std::string_view purpose;
    std::string command;
};

std::vector<example> examples_of(const tool& self);

// The names that -a takes, besides each tag in lower case.
std::span<const std::string_view> algorithm_names();

} // namespace sum
