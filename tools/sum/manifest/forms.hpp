#pragma once

// The forms in which a line of a manifest can list a file.

#include "sum/methods/selection.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sum {

struct entry {
    std::string name;
    std::vector<claim> claims;
    std::optional<hashlanes::file_time> modified{}; // From a manifest that describes itself.
    // If there is no such file, the name is likely to have swallowed entries.
    bool may_hold_lines = false;
};

enum class line_kind : std::uint8_t {
    silent,           // Blank, a comment or a heading.
    doubtful_comment, // Damage, if the manifest turns out to have names first.
    doubtful_field,   // Damage, unless it turns out to have Debian's lists.
    entry,
    foreign, // A well-formed entry for an algorithm that the user did not choose.
    nameless,
    prose,
    damaged,
};

// What separates an untagged digest from its name: a blank and a space or `*`, or a blank alone.
enum class separator : std::uint8_t { unknown, standard, single };

// What earlier lines have shown of a manifest.
struct dialect {
    bool ends_in_nul = false;
    bool like_gnu = false; // Comments are those of sha256sum, and no others.
    // Once it is `single`, a space or `*` after the blank is part of the name.
    separator usual = separator::unknown;
    bool is_sfv = false;
    bool has_names_first = false;
    bool has_lines = false;
    bool is_debian = false; // By its first line, or by its lists.
    bool has_debian_rows = false;
    std::string debian_tag{}; // Of the list that the lines are in.
    std::vector<std::string> hashdeep_columns{};
};

struct parsed_line {
    line_kind kind = line_kind::prose;
    entry listed{};
    // What is wrong with a damaged line, or may be with a doubtful one.
    std::string reason{};
};

parsed_line parse_line(std::string_view line, const selection& choice, dialect& seen);

} // namespace sum
