// The known answers alone, for platforms where the Catch2 suite is too slow or does not build.
// Usage: check-vectors FOLDER [FAMILY...]

#include "support/known_answers.hpp"

#include <cstdio>
#include <string>
#include <vector>

int main(int argc, char** argv) {
    if (argc < 2) {
        std::puts("usage: check-vectors FOLDER [FAMILY...]");
        return 2;
    }
    std::vector<std::string> families(argv + 2, argv + argc);
    if (families.empty()) {
        families = test::vector_families();
    }
    std::size_t passed = 0;
    std::size_t failed = 0;
    for (const std::string& family : families) {
        const test::verdict result = test::check_known_answers(argv[1], family);
        for (const std::string& failure : result.failures) {
            std::puts(failure.c_str());
        }
        passed += result.passed;
        failed += result.failures.size();
    }
    std::printf("%zu passed, %zu failed\n", passed, failed);
    return failed == 0 ? 0 : 1;
}
