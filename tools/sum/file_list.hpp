#pragma once

#include "sum/engine/engine.hpp"
#include "sum/manifest/records.hpp"
#include "sum/options.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sum {

// The files to hash, one at a time: the operands, then the list of --files-from, with directories
// opened up under -r in the order of `find DIR -type f | LC_ALL=C sort`.
class file_list {
public:
    // `complain` is called in its turn, for a directory or list that cannot be read.
    file_list(const options& given, const engine_settings& settings,
              std::function<void(const std::string&)> complain);

    // Sets the task's name, or makes it an action.
    supply next(task& made, bool may_wait);

private:
    struct level {
        std::size_t prefix_size;
        std::vector<std::string> names; // Last first. Those of directories end in a slash.
    };

    supply next_name(task& made, bool may_wait);
    [[nodiscard]] bool is_directory(const task& named) const;
    bool descend(task& made);
    [[nodiscard]] task complaint(std::string text) const;

    const engine_settings& settings_;
    std::function<void(const std::string&)> complain_;
    bool recursive_;
    std::span<const std::string> operands_;
    std::string implied_operand_;
    std::optional<record_reader> list_;
    std::string path_; // Of the deepest level, so that depth costs no more than one path.
    std::vector<level> levels_;
};

} // namespace sum
