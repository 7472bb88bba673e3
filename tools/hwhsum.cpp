#include "sum/cli/tool.hpp"

int main(int argc, char** argv) {
    return sum::run({"hwhsum", "highwayhash", "HighwayHash checksums (256-bit by default)",
                     "Without a key, HighwayHash detects accidents, not tampering."},
                    argc, argv);
}
