#include "workload.hpp"

#include <cstdio>
#include <exception>
#include <string_view>

int main(int argc, char** argv) try {
    if (argc == 2 && std::string_view{argv[1]} == "--profile") {
        bench::print_profile();
        return 0;
    }
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 1;
    }
    bench::add_hashlanes();
    bench::add_peers();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "hashlanes-bench: %s\n", error.what()));
    return 1;
}
