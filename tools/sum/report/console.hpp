#pragma once

#include "sum/report/record_sink.hpp"

#include <string>
#include <string_view>

namespace sum {

// Results, messages and the progress line, kept in order even if they share a descriptor.
class console {
public:
    explicit console(std::string program) : program_{std::move(program)} {}

    [[nodiscard]] const std::string& program() const { return program_; }

    void result(std::string_view record, char terminator = '\n');
    // Our own text, such as the help, which ends in a line break.
    void print(std::string_view text);
    void flush() { results_.flush(); }
    // Throws unless every result has been written.
    void close();

    // "program: text" on standard error.
    void message(std::string_view text);
    // Replaces the progress line. Results and messages erase it.
    void show_progress(std::string_view text);
    void erase_progress();

private:
    std::string program_;
    record_sink results_{os::standard_output()};
    bool to_terminal_ = os::standard_output().is_terminal();
    std::size_t progress_width_ = 0;
};

} // namespace sum
