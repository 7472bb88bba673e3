#pragma once

#include "sum/engine/engine.hpp"
#include "sum/os/os.hpp"
#include "sum/parts.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

namespace sum {

// The file of one task, from finding it to judging whether it held still while it was read.
// Offsets count from where reading starts, which for standard input need not be the beginning.
class input {
public:
    enum class state : std::uint8_t { failed, regular, must_wait_its_turn };
    // A file that grew, or whose times or attributes were set, has perhaps been rewritten.
    enum class change : std::uint8_t { none, perhaps, damaged };

    explicit input(task& owner) : task_{&owner} {}

    // Opens only a regular file unless `in_turn`: opening a FIFO early deadlocks its writer.
    // A failure is recorded in the task.
    state open(const engine_settings& settings, bool in_turn);

    [[nodiscard]] task& owner() const { return *task_; }
    [[nodiscard]] const os::file& file() const { return file_; }
    [[nodiscard]] std::uint64_t size() const {
        return before_.size - std::min(start_, before_.size);
    }
    [[nodiscard]] bool is_regular() const { return before_.type == os::kind::regular; }

    // These fill the buffer unless the file ends first.
    [[nodiscard]] os::read_result fill_at(std::uint64_t offset, std::span<std::byte> to) const;
    // For a file that is read in turns with others. `prepared` is how far it has been read ahead.
    [[nodiscard]] os::read_result fill_in_long_runs(std::uint64_t offset, std::uint64_t end,
                                                    std::span<std::byte> to,
                                                    std::uint64_t& prepared) const;

    // Compares the file now with the file as it was opened, after `bytes_read` of it.
    [[nodiscard]] change changes(std::uint64_t bytes_read) const;

    // Whether another file took the name between looking and opening. If so, that one counts.
    bool notice_replacement();

    // Leaves standard input where a sequential reader would have.
    void leave_at(std::uint64_t offset) const;
    void rewind() const;

    void fail(fault problem, int error = 0) const;

private:
    int locate(const engine_settings& settings, std::string& path);

    task* task_;
    os::file file_;
    os::file_info before_;
    std::uint64_t start_ = 0;
};

// A file that takes more than one read. Its parts, if it has any, may be on different threads.
class long_input : public input {
public:
    long_input(input&& opened, cut at);

    [[nodiscard]] cut how_cut() const { return cut_; }
    [[nodiscard]] bool in_parts() const { return cut_.applies_to(size()); }
    [[nodiscard]] std::uint64_t part_count() const { return cut_.parts_of(size()); }

    // Gives the checksum, or the first error, to whoever ends the last part.
    struct totals {
        checksum value;
        int error;
        bool cut_short;
    };
    std::optional<totals> end_part(std::uint64_t index, const hashlanes::any_digest& digest,
                                   int error, bool cut_short);

    std::uint64_t parts_claimed = 0; // Guarded by the work queue.

private:
    cut cut_;
    std::mutex mutex_;
    std::optional<part_list> parts_;
    std::map<std::uint64_t, hashlanes::any_digest> early_parts_;
    int error_ = 0;
    bool cut_short_ = false;
};

// A range of a file on its way through a lane.
struct stream {
    static constexpr std::uint64_t end_of_file = UINT64_MAX;

    std::shared_ptr<long_input> source;
    hashlanes::hasher<hashlanes::any_algorithm> hasher;
    std::uint64_t part = 0;
    std::uint64_t offset = 0;
    std::uint64_t end = end_of_file;
    std::uint64_t prepared = 0;
    int error = 0;
    bool ended = false;

    [[nodiscard]] std::uint64_t remaining() const {
        const std::uint64_t last = std::min(end, source->size());
        return last - std::min(offset, last);
    }

    // How much of a buffer of `size` bytes the range can fill from `at`.
    [[nodiscard]] std::size_t wanted(std::uint64_t at, std::size_t size) const {
        return std::min<std::uint64_t>(end - std::min(at, end), size) & SIZE_MAX;
    }
};

} // namespace sum
