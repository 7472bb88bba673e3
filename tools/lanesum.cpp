#include "sum/cli/tool.hpp"

int main(int argc, char** argv) {
    return sum::run({"lanesum", "", "checksums of many files at once (SHA-256 by default)"}, argc,
                    argv);
}
