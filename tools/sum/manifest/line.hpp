#pragma once

// One line of a manifest, written and parsed.

#include "sum/method.hpp"
#include "sum/selection.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace sum {

enum class layout : std::uint8_t { text, binary, tagged, digest_only };

// Without its terminator. Lines that end in NUL are never escaped.
std::string format_line(const method& how, const checksum& value, std::string_view name,
                        layout style, bool escape);

enum class line_kind : std::uint8_t {
    ignored, // Empty, or a comment.
    entry,
    short_entry, // Untagged, and of MD5's or SHA-1's length where ours is longer.
    bare_digest,
    prose,
    other_algorithm,
    damaged,
    windows_report, // A heading in the output of certutil or Get-FileHash.
};

// What separates an untagged digest from its name: a blank and a space or `*`, or a blank alone.
enum class separator : std::uint8_t { none, standard, single };

struct parsed_line {
    line_kind kind = line_kind::prose;
    const char* reason = ""; // What is wrong with a damaged entry.
    const method* how = nullptr;
    checksum value{};
    std::string name{};
    separator form = separator::none;
};

// Depends on its arguments alone: `choice` only caches the methods that it hands out. Where an
// earlier line set the `usual` form to a single blank, a space or `*` after it is part of the name.
parsed_line parse_line(std::string_view line, selection& choice, separator usual);

} // namespace sum
