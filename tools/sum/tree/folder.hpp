#pragma once

#include "sum/tree/filter.hpp"

#include <hashlanes/files.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace sum {

struct walk_rules {
    std::string name; // Of the top directory, which all names start with. It ends in a slash.
    std::string path; // Where that is, with a slash too.
    filter excludes;
    bool follows_links = false;
    std::size_t most_listers = 0; // Threads that may list directories ahead of the walk.
};

// Whether this is the name of a file that -o is writing, or that a crash left.
bool is_temporary_name(std::string_view name);

// A directory of a walk. It holds no descriptor and no whole path, so depth costs little.
struct folder {
    enum class stage : std::uint8_t { unlisted, being_listed, listed };

    struct child {
        std::string name; // With a slash if it is a directory, so that it sorts as its paths do.
        bool is_link = false;
        int error = 0; // Of a link that leads nowhere.
    };

    void list(const walk_rules& rules);

    folder* parent = nullptr;
    const child* as_child = nullptr;
    stage reached = stage::unlisted;

    int error = 0;
    hashlanes::file_identity identity{};
    std::uint64_t links_left_out = 0;
    std::vector<child> children{};
    std::vector<std::unique_ptr<folder>> subfolders{};

    // How far the walk has come.
    std::size_t next_child = 0;
    std::size_t next_subfolder = 0;
};

} // namespace sum
