#pragma once

#include "sum/tree/filter.hpp"
#include "sum/tree/inputs.hpp"

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sum {

// Tells from the key of a record whether a walk of a tree would come to its file.
class scope {
public:
    explicit scope(const tree& where);

    // Whether it is one of the operands, or lies under one.
    [[nodiscard]] bool contains(std::string_view key) const {
        return below_operand(key).has_value();
    }
    // As in a walk, the names that make up an operand or an include are not held against the globs.
    [[nodiscard]] bool excludes(std::string_view key) const;
    [[nodiscard]] bool covers(std::string_view key) const {
        return contains(key) && !excludes(key);
    }

    // The paths, named now or in an earlier run, that the globs would keep a walk from.
    [[nodiscard]] std::vector<std::string> includes() const {
        return {includes_.begin(), includes_.end()};
    }
    // Those of them that lie under an operand, and so need a walk of their own.
    [[nodiscard]] std::vector<std::string> detours() const;

private:
    // Without slashes at their ends, so the root directory is empty.
    using paths = std::set<std::string, std::less<>>;

    // Where `key` goes on after the nearest of `starts`.
    static std::optional<std::size_t> below(const paths& starts, std::string_view key);
    [[nodiscard]] std::optional<std::size_t> below_operand(std::string_view key) const;

    filter excludes_;
    paths operands_; // The current directory is left out.
    paths includes_;
    bool has_current_directory_ = false;
};

} // namespace sum
