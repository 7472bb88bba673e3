#pragma once

#include "sum/os/system.hpp"
#include "sum/report/errors.hpp"

#include <string>
#include <string_view>

namespace sum {

// Writes records in batches that each end on one. Throws if a write fails.
class record_sink {
public:
    explicit record_sink(const os::file& destination)
        : destination_{os::file::borrowed(destination.descriptor())},
          batch_size_{os::identity_of(destination) ? 64 << 10 : os::atomic_write_size()} {}

    void put(std::string_view record, char terminator) {
        if (batch_.size() + record.size() + 1 > batch_size_) {
            flush();
        }
        batch_.append(record) += terminator;
    }

    void flush() {
        const int error = os::write_all(destination_, batch_);
        batch_.clear();
        if (error != 0) {
            throw std::runtime_error{"write error: " + error_text(error)};
        }
    }

private:
    os::file destination_;
    std::size_t batch_size_;
    std::string batch_;
};

} // namespace sum
