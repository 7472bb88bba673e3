#include "sum/tree/foresight.hpp"

#include "sum/os/system.hpp"

#include <algorithm>
#include <chrono>

namespace sum {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t first_attempt = 16;
// A directory may be far larger than its share of the names, so each attempt gives up in time.
constexpr std::size_t entries_per_name = 16;
constexpr std::size_t most_special = 1 << 16;

} // namespace

bool foresight::is_safe_to_open(const std::string& path) {
    const std::size_t name = path.find_last_of(os::path_separators()) + 1;
    if (folder_ != std::string_view{path}.substr(0, name)) {
        folder_ = path.substr(0, name);
        names_in_a_row_ = 0;
        next_attempt_ = first_attempt;
        special_names_.reset();
    }
    // On slow storage, many threads can look at once, where only this one can list.
    if (++names_in_a_row_ == next_attempt_ && !special_names_ && slow_listings_ < 2) {
        list_folder();
    }
    return special_names_ &&
           !std::ranges::binary_search(*special_names_, std::string_view{path}.substr(name));
}

void foresight::list_folder() {
    const auto start = std::chrono::steady_clock::now();
    next_attempt_ *= entries_per_name;
    std::size_t count = 0;
    std::vector<std::string> special;
    const int error =
        os::list_directory(folder_.value_or("") + "./", [&](std::string_view name, os::kind type) {
            if (type != os::kind::regular && type != os::kind::directory) {
                special.emplace_back(name);
            }
            return ++count <= next_attempt_ && special.size() <= most_special;
        });
    const bool was_slow =
        std::chrono::steady_clock::now() - start > 500us + 2us * static_cast<int>(count);
    slow_listings_ = was_slow ? slow_listings_ + 1 : 0;
    if (error == 0 && count <= next_attempt_ && special.size() <= most_special) {
        std::ranges::sort(special);
        special_names_ = std::move(special);
    }
}

} // namespace sum
