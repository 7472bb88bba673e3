#pragma once

#include "support/random.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace test {

// One line of a file in vectors/, whose README gives the format.
struct known_answer {
    std::string place;
    std::string algorithm; // Its name, or for a CubeHash that has none, "i+r/b+f-h".
    buffer key;
    buffer nonce;
    buffer message;
    std::uint64_t zeros = 0; // The length of a slow message, which `message` does not hold.
    bool is_f128 = false;
    bool is_refused = false;
    std::string digest;
    buffer saved; // A hasher after the message, if the line gives one.
};

// The lines of `folder`/`family`.txt; none if there is no such file.
std::vector<known_answer> read_vector_file(const std::string& folder, const std::string& family);

} // namespace test
