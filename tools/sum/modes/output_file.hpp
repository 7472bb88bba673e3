#pragma once

#include "sum/console.hpp"
#include "sum/os/os.hpp"

#include <string>

namespace sum {

// The file of -o. Results go to a temporary file beside it, which takes its place only on `commit`.
class output_file {
public:
    output_file(const std::string& path, console& out);
    output_file(const output_file&) = delete;
    output_file& operator=(const output_file&) = delete;
    ~output_file();

    [[nodiscard]] const std::string& temporary_path() const { return temporary_path_; }
    void commit();

private:
    console& out_;
    std::string shown_path_;
    std::string path_;
    std::string temporary_path_;
    os::file temporary_;
    bool committed_ = false;
};

} // namespace sum
