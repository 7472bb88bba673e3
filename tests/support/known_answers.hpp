#pragma once

// Runs the vector files on every backend. It needs neither Catch2 nor exceptions, so that it also
// builds for platforms that lack them.

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace test {

inline constexpr std::array vector_families{"md5",      "sha1",        "sha256",   "lemac",
                                            "petitmac", "highwayhash", "cubehash", "multimixer128"};

struct verdict {
    std::size_t passed = 0;
    std::vector<std::string> failures;
};

// Prints which backends ran and which this CPU cannot run.
verdict check_known_answers(const std::string& folder, const std::string& family);

} // namespace test
