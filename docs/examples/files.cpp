#include <hashlanes/files.hpp>

#include <array>
#include <cstdio>
#include <span>

namespace hl = hashlanes;

int main(int argc, char** argv) {
    const std::span paths{argv + 1, argv + argc};
    const std::array algorithms{hl::any_algorithm{"md5"}, hl::any_algorithm{"sha256"}};
    int status = 0;
    hl::hash_files(algorithms, paths, [&](const hl::file_result& file) {
        if (file.error) {
            std::printf("%s: %s\n", paths[file.index], file.error.message().c_str());
            status = 1;
        } else {
            std::printf("%s %s %s\n", file.digests[0].hex().c_str(), file.digests[1].hex().c_str(),
                        paths[file.index]);
        }
    });
    return status;
}
