#include "sum/console.hpp"

#include "sum/errors.hpp"
#include "sum/names.hpp"

#include <cstdlib>

namespace sum {

void console::send_results_to(const os::file* destination) {
    destination_ = destination != nullptr ? destination : &stdout_;
    batch_.clear();
    os::file_info info;
    const bool is_regular = destination_->inspect(info) == 0 && info.type == os::kind::regular;
    to_terminal_ = !is_regular && destination_->is_terminal();
    batch_size_ = is_regular ? 64 << 10 : os::atomic_write_size();
}

void console::print(std::string_view text) {
    const std::scoped_lock lock{mutex_};
    batch_ += text;
}

void console::result(std::string_view record, char terminator) {
    const std::scoped_lock lock{mutex_};
    if (batch_.size() + record.size() + 1 > batch_size_) {
        write_results();
    }
    if (to_terminal_) {
        erase_progress();
        batch_ = harmless(record) + terminator;
        write_results();
    } else {
        batch_.append(record) += terminator;
    }
}

void console::flush() {
    const std::scoped_lock lock{mutex_};
    write_results();
}

void console::flush_if_stale(std::chrono::steady_clock::time_point now) {
    const std::unique_lock lock{mutex_, std::try_to_lock};
    if (lock && now - last_stale_flush_ > std::chrono::milliseconds{100}) {
        last_stale_flush_ = now;
        write_results();
    }
}

void console::message(std::string_view text) {
    const std::scoped_lock lock{mutex_};
    write_results();
    write_message(text);
}

// Carriage returns and spaces work on every terminal.
void console::show_progress(std::string_view text) {
    const std::scoped_lock lock{mutex_};
    if (text.empty()) {
        return erase_progress();
    }
    std::string line{text.substr(0, stderr_.terminal_width() - 1)};
    line.resize(std::max(line.size(), progress_width_), ' ');
    progress_width_ = line.size();
    static_cast<void>(stderr_.write_all(line + "\r"));
}

void console::give_up(std::string_view text) {
    const std::scoped_lock lock{mutex_};
    write_results();
    exit_with(text);
}

void console::write_results() {
    if (const int error = destination_->write_all(batch_); error != 0) {
        exit_with("write error: " + error_text(error));
    }
    batch_.clear();
}

void console::write_message(std::string_view text) {
    erase_progress();
    static_cast<void>(stderr_.write_all(harmless(program_ + ": " + std::string{text}) + "\n"));
}

void console::erase_progress() {
    if (progress_width_ != 0) {
        static_cast<void>(
            stderr_.write_all(std::string(std::exchange(progress_width_, 0), ' ') + "\r"));
    }
}

void console::exit_with(std::string_view text) {
    write_message(text);
    if (!unfinished_file_.empty()) {
        os::remove(unfinished_file_);
    }
    std::_Exit(1);
}

} // namespace sum
