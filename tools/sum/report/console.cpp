#include "sum/report/console.hpp"

namespace sum {
namespace {

// There is nowhere to report that this failed.
void write_error_stream(std::string_view text) {
    static_cast<void>(os::write_all(os::standard_error(), text));
}

} // namespace

void console::result(std::string_view record, char terminator) {
    if (!to_terminal_) {
        return results_.put(record, terminator);
    }
    erase_progress();
    results_.put(harmless(record), terminator);
    results_.flush();
}

void console::print(std::string_view text) { results_.put(text.substr(0, text.size() - 1), '\n'); }

void console::close() {
    flush();
    if (const int error = os::close_standard_output(); error != 0) {
        throw std::runtime_error{"write error: " + error_text(error)};
    }
}

void console::message(std::string_view text) {
    flush();
    erase_progress();
    write_error_stream(harmless(program_ + ": " + std::string{text}) + "\n");
}

// Carriage returns and spaces work on every terminal.
void console::show_progress(std::string_view text) {
    std::string line{text.substr(0, os::terminal_width(os::standard_error()) - 1)};
    line.resize(std::max(line.size(), progress_width_), ' ');
    progress_width_ = line.size();
    write_error_stream(line + "\r");
}

void console::erase_progress() {
    if (progress_width_ != 0) {
        write_error_stream(std::string(std::exchange(progress_width_, 0), ' ') + "\r");
    }
}

} // namespace sum
