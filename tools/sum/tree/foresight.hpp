#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace sum {

// A named file must be looked at before it is opened, in case it is a FIFO or a device. Where many
// names in a row lie in one directory, one listing of it tells the same for far less.
class foresight {
public:
    // Takes the paths in their order. False if it cannot tell.
    bool is_safe_to_open(const std::string& path);
    // For when time has passed.
    void forget() { folder_.reset(); }

private:
    void list_folder();

    std::optional<std::string> folder_;
    std::size_t names_in_a_row_ = 0;
    std::size_t next_attempt_ = 0;
    std::optional<std::vector<std::string>> special_names_; // Sorted. Links count too.
    std::size_t slow_listings_ = 0;
};

} // namespace sum
