#include "sum/modes/output_file.hpp"

#include "sum/errors.hpp"

#include <cerrno>
#include <chrono>

namespace sum {

output_file::output_file(const std::string& path, console& out)
    : out_{out}, shown_path_{path}, path_{os::without_links(path)} {
    os::file_info info;
    const int found = os::inspect(path, info);
    if (path == "-" || path_.empty() || (found == 0 && info.type != os::kind::regular)) {
        throw std::runtime_error{shell_quoted(path) + ": the output must be a regular file"};
    }
    int error = found == 0 || found == ENOENT ? EEXIST : found;
    const std::string folder = path_.substr(0, path_.find_last_of(os::path_separators()) + 1);
    for (auto number = std::chrono::steady_clock::now().time_since_epoch().count();
         error == EEXIST;) {
        temporary_path_ = folder + ".hashlanes-" + std::to_string(number++) + ".tmp";
        error = temporary_.create(temporary_path_, path_);
    }
    if (error != 0) {
        throw std::runtime_error{file_error(path, error)};
    }
    os::remove_if_killed(temporary_path_.c_str());
    out_.set_unfinished_file(temporary_path_);
    out_.send_results_to(&temporary_);
}

output_file::~output_file() {
    out_.send_results_to(nullptr);
    temporary_ = {};
    if (!committed_) {
        os::remove(temporary_path_);
    }
    os::remove_if_killed(nullptr);
}

void output_file::commit() {
    out_.flush();
    int error = temporary_.sync(); // Else a crash could leave an empty file under the old name.
    error = error != 0 ? error : os::replace(temporary_path_, path_);
    if (error != 0) {
        throw std::runtime_error{file_error(shown_path_, error)};
    }
    committed_ = true;
}

} // namespace sum
