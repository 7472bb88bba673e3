#include "sum/cli/tool.hpp"

int main(int argc, char** argv) {
    return sum::run({"cubesum", "cubehash", "CubeHash checksums (revision 3, 256-bit by default)"},
                    argc, argv);
}
