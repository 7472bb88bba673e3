#pragma once

// Runs the vector files on every backend. It needs neither Catch2 nor exceptions, so that it also
// builds for platforms that lack them.

#include <cstddef>
#include <string>
#include <vector>

namespace test {

// The names of the vector files: one for each algorithm in the registry, or for all of its
// variants.
std::vector<std::string> vector_families();

struct verdict {
    std::size_t passed = 0;
    std::vector<std::string> failures;
};

// Prints which backends ran and which this CPU cannot run.
verdict check_known_answers(const std::string& folder, const std::string& family);

} // namespace test
