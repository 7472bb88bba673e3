#pragma once

#include "sum/report/reporter.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace sum {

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
    bool json = false;
    std::string strip_prefix;

    std::string update;
    bool diff = false;
    bool accept = false;
    bool drop_excluded = false;
    bool seal = false;
    bool ignore_new = false;

    marker mode = marker::unset;
    bool tag = false;
    bool zero = false;
    bool no_names = false;
    bool base64 = false;
    std::string output;

    bool recursive = false;
    bool follow_links = false;
    std::vector<std::string> exclude;
    std::vector<std::string> exclude_from;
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

    // At most one of the two is given.
    [[nodiscard]] std::string file_list() const { return files_from + files0_from; }
    [[nodiscard]] bool compares() const { return !audit.empty() || !update.empty() || diff; }
    [[nodiscard]] bool reads_manifests() const { return check || compares(); }
    [[nodiscard]] bool writes() const { return !reads_manifests() && expect.empty(); }
};

} // namespace sum
