#pragma once

#include "sum/os/system.hpp"
#include "sum/report/record_sink.hpp"

#include <optional>
#include <string>

namespace sum {

// The file of -o or --update. Records go to a temporary file beside it, which takes its place only
// on `commit`. Whatever else happens, the old file stays as it was.
class output_file {
public:
    // Throws unless `path` is free, or is a regular file that the user may write to.
    explicit output_file(const std::string& path);
    output_file(const output_file&) = delete;
    output_file& operator=(const output_file&) = delete;
    ~output_file();

    // Of the file as it was when this was made.
    [[nodiscard]] std::optional<hashlanes::file_identity> old_identity() const {
        return old_ ? std::optional{old_->identity} : std::nullopt;
    }
    [[nodiscard]] bool had_content() const { return old_ && old_->size != 0; }

    // Creates the temporary file, the first time.
    record_sink& records();
    [[nodiscard]] std::optional<hashlanes::file_identity> temporary_identity() const {
        return os::identity_of(temporary_);
    }

    // Throws if another program has meanwhile written the file, whose work would be lost.
    void commit();

private:
    [[nodiscard]] std::optional<os::file_info> look() const;
    void check(int error) const;

    std::string shown_path_;
    std::string path_;
    std::string folder_;
    std::optional<os::file_info> old_;
    std::string temporary_path_;
    os::file temporary_;
    std::optional<record_sink> records_;
};

} // namespace sum
