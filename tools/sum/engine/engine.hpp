#pragma once

// Hashes files across threads and lanes, and reports as if it had read one after another.

#include "sum/console.hpp"
#include "sum/method.hpp"
#include "sum/os/os.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace sum {

enum class fault : std::uint8_t {
    none,
    cannot_open,
    cannot_read,
    changed,
    too_many_parts,
    is_output,
    excluded // Not a fault: a manifest that a walk came across, or -o's temporary file.
};

// What became of a file.
struct outcome {
    checksum actual; // Empty if no part size could have given the expected value.
    std::uint64_t part_size = 0;
    int error = 0;
    fault problem = fault::none;
    bool read_once = false; // A pipe or device, on which only one part size could be tried.
};

// A file to hash, or something to do once all earlier tasks have been reported.
struct task {
    std::string name;
    const method* how = nullptr;
    std::unique_ptr<std::function<void()>> action;
    checksum expected;
    // For the task's author.
    std::uint64_t index = 0;        // Its line in a manifest, or its place in a list.
    bool is_short = false;          // The digest is MD5's or SHA-1's size, or ours cut off.
    bool guessed_by_length = false; // Nothing else said which algorithm it is.
    bool may_be_lines = false; // The name may be LF-terminated entries among NUL-terminated ones.

    bool found_by_walk = false;   // So it is probably a regular file.
    bool outside_base = false;    // -C does not apply.
    bool maybe_windows = false;   // If there is no such file, try with slashes for backslashes,
    bool maybe_marked = false;    // or without the first character,
    bool maybe_padded = false;    // or without blanks at its ends.
    bool holds_back_rest = false; // Ask for no more tasks until this one has been reported.

    outcome result;

    // The engine's own.
    std::uint64_t sequence = 0;
    std::uint8_t attempt = 0;
    bool done = false;

    [[nodiscard]] bool is_standard_input() const { return name == "-" && !outside_base; }
    // "name: what went wrong"
    [[nodiscard]] std::string complaint() const;

    static task in_turn(std::function<void()> what) {
        task made;
        made.action = std::make_unique<std::function<void()>>(std::move(what));
        return made;
    }
};

enum class supply : std::uint8_t { ready, not_yet, exhausted };

// Each function is called by one thread at a time, but the two may run at once.
struct task_flow {
    // Fills in the next task. Unless `may_wait`, it says `not_yet` rather than wait for input.
    std::function<supply(task& next, bool may_wait)> next;
    // Receives the tasks that have no action, in order.
    std::function<void(const task& done)> report;
};

// A manifest that is being read or written. Walks leave it out.
struct manifest_file {
    os::identity id;
    std::string real_path{};      // If set, its other hard links are ordinary files.
    fault if_named = fault::none; // What becomes of it as an operand or in a list.
};

struct engine_settings {
    unsigned threads = 0; // 0 for as many as this process may use.
    bool sequential = false;
    bool progress = true;
    std::string base; // The directory of -C with a slash, or empty.
    std::vector<manifest_file> manifests;

    [[nodiscard]] std::string path_of(const std::string& name) const {
        return name.empty() || os::is_absolute(name) ? name : base + name;
    }
};

void run_tasks(const task_flow& flow, const engine_settings& settings, console& out);

} // namespace sum
