#pragma once

#include <cstdint>
#include <string_view>

namespace sum {

// Follows a text through a PGP cleartext signature (RFC 4880, section 7), without checking it.
class armour {
public:
    enum class place : std::uint8_t { unsigned_text, headers, body, signature, after };

    // Takes the next line, and removes its dash escape. False for the lines of the armour itself.
    bool step(std::string_view& line);

    [[nodiscard]] place where() const { return place_; }

private:
    place place_ = place::unsigned_text;
};

} // namespace sum
