#include "sum/cli/tool.hpp"

int main(int argc, char** argv) {
    return sum::run({"lemacsum", "lemac", "LeMac (128-bit) checksums",
                     "Without a key, LeMac detects accidents, not tampering."},
                    argc, argv);
}
