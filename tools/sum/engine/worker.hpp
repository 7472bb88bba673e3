#pragma once

#include "sum/engine/buffer.hpp"
#include "sum/engine/one_stream.hpp"
#include "sum/engine/work_queue.hpp"

#include <vector>

namespace sum {

// One thread's loop: opens, reads and hashes its own files. Small ones are read whole and hashed in
// batches; longer ones take a lane each and advance together, a chunk at a time.
class worker {
public:
    worker(work_queue& queue, const engine_settings& settings, progress& meter);

    void run();

private:
    enum class started : std::uint8_t { go_on, stop_here };

    void start_all(std::span<task* const> tasks);
    started start(task& next);
    void start_in_turn(task& special);
    bool read_whole(input& source, cut at);
    void hash_whole_files();

    [[nodiscard]] std::size_t rounds_due(bool found_work);
    void advance_streams();
    void retire_streams();
    void conclude(const input& source, std::uint64_t size);

    [[nodiscard]] reading_context context() const;
    [[nodiscard]] std::size_t lanes_for(const method& how) const;

    work_queue& queue_;
    const engine_settings& settings_;
    progress& meter_;
    buffer memory_;

    std::vector<stream> streams_;
    std::size_t lanes_ = 1;
    std::size_t claims_while_waiting_ = 0;

    std::vector<task*> whole_files_;
    std::vector<std::span<const std::byte>> contents_; // Of `whole_files_`, or of one round.
    std::size_t memory_used_ = 0;

    std::vector<task*> finished_;
    std::uint64_t bytes_opened_ = 0;
};

} // namespace sum
