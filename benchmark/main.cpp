#include "workload.hpp"

#include <cstdio>
#include <exception>

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 1;
    }
    bench::add_hashlanes();
    bench::add_kernels();
    bench::add_peers();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "hashlanes-bench: %s\n", error.what()));
    return 1;
}
