#pragma once

#include "files/os/os.hpp"

#include <cstdint>
#include <span>

namespace hashlanes::files {

// A file that grew, or whose times or attributes were set, has perhaps been rewritten.
enum class change : std::uint8_t { none, perhaps, damaged };

// The one check that a file held still while `bytes_read` of it were read.
change compare(const os::file_info& before, const os::file_info& after, std::uint64_t bytes_read);

// Whether its times were long past at `now`, so that no write has been under way since then.
bool has_long_been_still(const os::file_info& file, file_time now);
// After this, any write to the file gives it other times than those of `baseline`.
void let_writes_end(const os::file& opened, const os::file_info& baseline);

// An open file, and its state when reading began. Offsets count from where reading starts, which
// for a borrowed descriptor need not be the beginning.
class reader {
public:
    reader(os::file opened, const os::file_info& baseline, bool is_borrowed);

    [[nodiscard]] const os::file& file() const { return file_; }
    [[nodiscard]] const os::file_info& baseline() const { return baseline_; }
    [[nodiscard]] bool is_regular() const { return baseline_.type == os::kind::regular; }
    [[nodiscard]] bool is_seekable() const { return seekable_; }
    [[nodiscard]] bool is_terminal() const { return is_terminal_; }
    // 0 if it is not known: files in /proc claim to be empty.
    [[nodiscard]] std::uint64_t size() const {
        return is_regular() ? baseline_.size - std::min(start_, baseline_.size) : 0;
    }

    // One read. It returns nothing only at the end of the file.
    [[nodiscard]] os::read_result read_at(std::uint64_t offset, std::span<std::byte> to);
    // Whether a read that stopped short at `offset` has found the end, which spares another.
    [[nodiscard]] bool ends_at(std::uint64_t offset) const { return offset == size(); }
    // For a file that is read in turns with others: gives what is cached, and if that is too
    // little, has a long run read ahead, up to `end`. `prepared` is how far that has gone.
    [[nodiscard]] std::size_t read_cached(std::uint64_t offset, std::uint64_t end,
                                          std::span<std::byte> to, std::uint64_t& prepared) const;

    // Compares the file now with its baseline.
    [[nodiscard]] change changes(std::uint64_t bytes_read) const;
    // Leaves a borrowed descriptor where a sequential reader would have.
    void leave_at(std::uint64_t offset) const;

private:
    os::file file_;
    os::file_info baseline_;
    std::uint64_t start_ = 0;
    bool is_borrowed_;
    bool seekable_;
    bool is_terminal_;
};

} // namespace hashlanes::files
