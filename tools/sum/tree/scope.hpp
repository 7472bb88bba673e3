#pragma once

#include "sum/tree/filter.hpp"
#include "sum/tree/inputs.hpp"

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace sum {

// Tells from the key of a record whether a walk of a tree would come to its file.
class scope {
public:
    explicit scope(const tree& where);

    // Whether it is one of the operands, or lies under one.
    [[nodiscard]] bool contains(std::string_view key) const {
        return below_operand(key).has_value();
    }
    // As in a walk, the names that make up an operand are not held against the globs.
    [[nodiscard]] bool excludes(std::string_view key) const {
        return !excludes_.empty() &&
               excludes_.matches_file_or_parent(key, below_operand(key).value_or(0));
    }
    [[nodiscard]] bool covers(std::string_view key) const {
        return contains(key) && !excludes(key);
    }

private:
    // Where `key` goes on after the nearest operand.
    [[nodiscard]] std::optional<std::size_t> below_operand(std::string_view key) const;

    filter excludes_;
    // Without slashes at their ends, so the root directory is empty. The current one is left out.
    std::set<std::string, std::less<>> operands_;
    bool has_current_directory_ = false;
};

} // namespace sum
