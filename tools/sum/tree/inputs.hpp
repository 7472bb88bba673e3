#pragma once

#include "sum/manifest/records.hpp"
#include "sum/tree/names.hpp"
#include "sum/tree/walk.hpp"

#include <atomic>
#include <deque>
#include <optional>
#include <span>
#include <string>

namespace sum {

// A manifest that is being read or written. Walks leave it out.
struct own_file {
    hashlanes::file_identity identity;
    std::string real_path{}; // If set, its other hard links are ordinary files.
};

// Which files a command hashes.
struct tree {
    root base;
    std::vector<std::string> operands;
    std::vector<std::string> excludes{}; // As the user gave them.
    bool follows_links = false;
    bool is_walked = true;
    bool drops_dot = false; // From the front of the names that a survey gives.
    std::vector<std::string> recorded_excludes{};
    std::vector<std::string> recorded_includes{};
    std::vector<own_file> own_files{};

    // All that hold under the operands, as a manifest records them.
    [[nodiscard]] std::vector<std::string> globs() const;
};

// The files to hash, one at a time: the operands, then the names in a list, with directories opened
// up if the tree is to be walked. Last come the recorded includes under the operands.
class inputs {
public:
    inputs(const tree& where, std::size_t most_listers, std::optional<record_reader> list = {})
        : where_{where}, operands_{where.operands}, list_{std::move(list)},
          most_listers_{most_listers} {}

    supply next(found_file& made, bool may_wait);
    // Finds the next files before they are asked for, until `enough` is set or they fill 4 MiB.
    void look_ahead(const std::atomic<bool>& enough);

    [[nodiscard]] const std::optional<record_reader>& list() const { return list_; }
    [[nodiscard]] std::uint64_t links_left_out() const { return links_left_out_; }

private:
    supply find_next(found_file& made, bool may_wait);
    supply next_name(std::string& name, bool may_wait);
    bool next_detour(std::string& name);
    void enter(const std::string& directory, const std::vector<std::string>& globs);

    const tree& where_;
    std::span<const std::string> operands_;
    std::optional<record_reader> list_;
    std::size_t most_listers_;
    std::optional<std::vector<std::string>> detours_;
    std::optional<walk> walk_;
    std::deque<found_file> ahead_;
    std::uint64_t links_left_out_ = 0;
};

} // namespace sum
