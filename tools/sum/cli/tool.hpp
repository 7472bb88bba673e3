#pragma once

#include <string_view>

namespace sum {

struct tool {
    std::string_view name;
    std::string_view algorithm; // As -a would name it. Empty if the tool has -a.
    std::string_view summary;   // Completes "Print or check ...".
    std::string_view caution{}; // One line on what its checksums do not protect against.
    bool like_gnu = false;      // It was started by the name of one of GNU's tools.
};

// The whole program. Returns the exit status.
int run(const tool& self, int argc, char** argv);

} // namespace sum
