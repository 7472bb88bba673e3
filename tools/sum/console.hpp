#pragma once

#include "sum/os/os.hpp"

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace sum {

// Results, messages and the progress line, kept in order even if they share a descriptor. Results
// go out in batches of whole records. Any thread may call.
class console {
public:
    explicit console(std::string program) : program_{std::move(program)} {
        send_results_to(nullptr);
    }

    [[nodiscard]] const std::string& program() const { return program_; }

    // Null for standard output. Results that were not flushed are dropped.
    void send_results_to(const os::file* destination);
    // A file to remove if the process gives up.
    void set_unfinished_file(std::string path) { unfinished_file_ = std::move(path); }

    void result(std::string_view record, char terminator = '\n');
    // Our own text, such as the help.
    void print(std::string_view text);
    void flush();
    void flush_if_stale(std::chrono::steady_clock::time_point now);

    // "program: text" on standard error.
    void message(std::string_view text);
    // Replaces the progress line. Results and messages erase it.
    void show_progress(std::string_view text);

    // Ends the process with status 1, from any thread, whatever the others are waiting for.
    [[noreturn]] void give_up(std::string_view text);

private:
    void write_results();
    void write_message(std::string_view text);
    void erase_progress();
    [[noreturn]] void exit_with(std::string_view text);

    std::string program_;
    std::string unfinished_file_;
    os::file stdout_ = os::file::standard_output();
    os::file stderr_ = os::file::standard_error();
    const os::file* destination_ = nullptr;
    bool to_terminal_ = false;
    std::size_t batch_size_ = 0;

    std::mutex mutex_;
    std::string batch_;
    std::chrono::steady_clock::time_point last_stale_flush_ = std::chrono::steady_clock::now();
    std::size_t progress_width_ = 0;
};

} // namespace sum
