#pragma once

#include "sum/tree/folder.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace sum {

struct found_file {
    std::string name; // With a slash at its end, a directory that could not be listed.
    int error = 0;
    bool is_walked = false; // As opposed to named by the user.
    bool is_link = false;
};

// The files under one directory, in the order of `find DIR -type f | LC_ALL=C sort`. Where
// listings are slow to come, other threads fetch the next ones.
class walk {
public:
    explicit walk(walk_rules rules);
    walk(const walk&) = delete;
    walk& operator=(const walk&) = delete;
    ~walk();

    std::optional<found_file> next();
    [[nodiscard]] std::uint64_t links_left_out() const { return links_left_out_; }

private:
    using guard = std::unique_lock<std::mutex>;

    void enter(folder& next);
    void list(folder& which, guard& lock);
    [[nodiscard]] folder* next_unlisted() const;
    void list_ahead();
    void start_listers();

    std::string name_; // Of the current folder.
    walk_rules rules_;
    folder top_;
    std::uint64_t links_left_out_ = 0;
    int slowness_ = 0; // It rises with each slow listing, and falls with each quick one.

    // Guards `current_`, and each folder's `reached` and place among its subfolders.
    std::mutex mutex_;
    std::condition_variable moved_on_;
    std::condition_variable listed_;
    folder* current_ = nullptr;
    bool has_tried_listers_ = false;
    bool has_ended_ = false;
    std::exception_ptr failure_;
    std::vector<std::thread> listers_;
};

} // namespace sum
