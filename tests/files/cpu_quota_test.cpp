#include "support/catch.hpp"

#include "files/os/cpu_quota.hpp"

#include <climits>
#include <filesystem>
#include <fstream>

#ifndef _WIN32
TEST_CASE("a container's CPU quota is the tightest of its groups") {
    const std::filesystem::path root = std::filesystem::current_path() / "cgroup-mock";
    const auto put = [&](const char* name, const char* text) {
        create_directories((root / name).parent_path());
        std::ofstream{root / name} << text;
    };
    const auto quota = [&](const char* membership) {
        put("self", membership);
        return hashlanes::files::os::cpu_quota(root / "self", root);
    };
    remove_all(root);
    put("a/cpu.max", "250000 100000\n");
    put("a/b/cpu.max", "max 100000\n");
    put("cpu/cpu.cfs_quota_us", "50000\n");
    put("cpu/cpu.cfs_period_us", "100000\n");
    CHECK(quota("0::/a/b\n") == 3);
    CHECK(quota("0::/\n") == UINT_MAX);
    CHECK(quota("5:cpuset:/a\n") == UINT_MAX);
    CHECK(quota("5:cpuset:/a\n4:cpu,cpuacct:/docker/id\n") == 1);
    remove_all(root);
}
#endif
