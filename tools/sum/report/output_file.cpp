#include "sum/report/output_file.hpp"

#include "sum/report/errors.hpp"

#include <fmt/format.h>

#include <cerrno>

namespace sum {

output_file::output_file(const std::string& path)
    : shown_path_{path}, path_{os::without_links(path)},
      folder_{path_.substr(0, path_.find_last_of(os::path_separators()) + 1)}, old_{look()} {
    if (path == "-" || path_.empty() || (old_ && old_->type != os::kind::regular)) {
        throw std::runtime_error{about(path, "the output must be a regular file")};
    }
    check(old_ ? os::check_writable(path_) : 0);
}

output_file::~output_file() {
    temporary_ = {};
    if (!temporary_path_.empty()) {
        os::remove(temporary_path_);
    }
    os::remove_if_killed(nullptr);
}

std::optional<os::file_info> output_file::look() const {
    os::file_info info;
    const int error = os::inspect(shown_path_, info);
    check(error == ENOENT ? 0 : error);
    return error == 0 ? std::optional{info} : std::nullopt;
}

void output_file::check(int error) const {
    if (error != 0) {
        throw std::runtime_error{file_error(shown_path_, error)};
    }
}

record_sink& output_file::records() {
    if (records_) {
        return *records_;
    }
    std::uint64_t number = 0;
    check(os::fill_with_random(std::as_writable_bytes(std::span{&number, 1})));
    temporary_path_ = fmt::format("{}.hashlanes-{:016x}.tmp", folder_, number);
    os::remove_if_killed(temporary_path_.c_str()); // First, so that no moment is left out.
    check(os::create(temporary_path_, path_, temporary_));
    return records_.emplace(temporary_);
}

void output_file::commit() {
    records().flush();
    check(os::sync(temporary_)); // Else a crash could leave an empty file under the old name.

    const os::file locked = os::lock_directory(folder_.empty() ? "." : folder_);
    const auto version = [](const std::optional<os::file_info>& file) {
        return file ? std::tuple{file->identity, file->size, file->modified}
                    : std::tuple<hashlanes::file_identity, std::uint64_t, hashlanes::file_time>{};
    };
    if (version(look()) != version(old_)) {
        throw std::runtime_error{about(
            shown_path_, "not written: another program changed it meanwhile; run this again")};
    }
    check(os::replace(temporary_path_, path_, locked));
}

} // namespace sum
