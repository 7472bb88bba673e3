#pragma once

#include "sum/manifest/frame.hpp"

#include <functional>

namespace sum {

enum class layout : std::uint8_t { text, binary, tagged, digest_only };

struct line_style {
    layout form = layout::text;
    bool in_base64 = false;
    bool ends_in_nul = false; // Then names are never escaped.
};

// Writes the records of a manifest, plain or describing itself.
class manifest_writer {
public:
    using sink = std::function<void(std::string_view record, char terminator)>;

    // Entries are tagged unless they are of the one chosen method. With a description and a key,
    // the manifest is sealed.
    manifest_writer(sink put, line_style style, const selection& choice,
                    const std::optional<description>& described);

    void begin_file(const stamp& file);
    void add(const method& how, const checksum& value, std::string_view name);
    void finish();

private:
    void put(std::string_view record);

    sink put_;
    line_style style_;
    std::string line_;
    const method* untagged_;
    std::optional<seal> seal_; // Of a manifest that describes itself, with or without a key.
};

} // namespace sum
