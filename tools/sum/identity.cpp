#include "sum/identity.hpp"

namespace sum {

std::optional<os::identity> identity_of(const os::file& opened) {
    os::file_info info;
    return opened.inspect(info) == 0 && info.type == os::kind::regular ? std::optional{info.id}
                                                                       : std::nullopt;
}

std::optional<os::identity> identity_of(const std::string& path) {
    if (path == "-") {
        return identity_of(os::file::standard_input());
    }
    os::file_info info;
    const bool found = !path.empty() && os::inspect(path, info) == 0;
    return found && info.type == os::kind::regular ? std::optional{info.id} : std::nullopt;
}

} // namespace sum
