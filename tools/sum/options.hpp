#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sum {

enum class verbosity : std::uint8_t { normal, quiet, status, warn };
enum class marker : std::uint8_t { unset, text, binary };

// The command line. A value is empty or zero only if its option was not given.
struct options {
    std::vector<std::string> operands;

    std::string algorithm;
    std::string key_file;
    std::string nonce;
    std::string part_size;
    unsigned bits = 0;
    unsigned revision = 0;

    bool check = false;
    std::string audit;
    std::string expect;
    verbosity report = verbosity::normal;
    bool strict = false;
    bool ignore_missing = false;

    marker mode = marker::unset;
    bool tag = false;
    bool zero = false;
    bool no_names = false;
    std::string output;

    bool recursive = false;
    std::string directory;
    std::string files_from;
    std::string files0_from;

    unsigned jobs = 0;
    bool sequential = false;
    bool no_progress = false;

    bool help = false;
    bool version = false;
    bool list = false;
    std::string generate;
};

} // namespace sum
