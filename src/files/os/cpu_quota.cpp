#include "files/os/cpu_quota.hpp"

#include "files/os/os.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace hashlanes::files::os {
namespace {

std::string contents(const std::string& path) {
    file source;
    std::string text(4096, '\0');
    text.resize(source.open(path) == 0 ? source.read(std::as_writable_bytes(std::span{text})).size
                                       : 0);
    return text;
}

// "QUOTA PERIOD", where no limit is "max" or -1.
unsigned cpus_in(const std::string& text) {
    char* rest = nullptr;
    const long long quota = std::strtoll(text.c_str(), &rest, 10);
    const long long period = std::strtoll(rest, nullptr, 10);
    return quota > 0 && period > 0
               ? static_cast<unsigned>(std::min<long long>((quota - 1) / period + 1, UINT_MAX))
               : UINT_MAX;
}

// Every ancestor's limit holds. In a container only the root, which is its own group, may exist.
unsigned tightest(const std::string& mount, std::string group, bool version_1) {
    const std::string root = version_1 ? mount + "/cpu" : mount;
    unsigned cpus = UINT_MAX;
    for (;; group.resize(group.rfind('/'))) {
        const std::string folder = root + group;
        cpus = std::min(cpus, cpus_in(version_1 ? contents(folder + "/cpu.cfs_quota_us") + " " +
                                                      contents(folder + "/cpu.cfs_period_us")
                                                : contents(folder + "/cpu.max")));
        if (!group.starts_with('/')) {
            return cpus;
        }
    }
}

} // namespace

unsigned cpu_quota(const std::string& membership, const std::string& mount) {
    unsigned cpus = UINT_MAX;
    const std::string text = contents(membership);
    for (std::string_view rest = text; !rest.empty();) { // Lines of ID:CONTROLLERS:GROUP.
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        const std::size_t first = line.find(':') + 1;
        const std::size_t second = line.find(':', first);
        const std::string controllers = "," + std::string{line.substr(first, second - first)} + ",";
        const bool version_1 = controllers.find(",cpu,") != std::string::npos;
        if (version_1 || controllers == ",,") {
            cpus = std::min(cpus, tightest(mount, std::string{line.substr(second + 1)}, version_1));
        }
    }
    return cpus;
}

} // namespace hashlanes::files::os
