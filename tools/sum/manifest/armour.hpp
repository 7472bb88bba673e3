#pragma once

#include <cstdint>
#include <string_view>

namespace sum {

// Follows a text through a PGP cleartext signature (RFC 9580, section 7), without checking it.
class armour {
public:
    enum class place : std::uint8_t { unsigned_text, headers, body, signature, after };
    enum class line_role : std::uint8_t {
        text,
        boundary,
        misplaced // gpg would not take what is signed to be what we do.
    };

    // Takes the next line. One of the body loses its dash escape and its trailing blanks.
    line_role step(std::string_view& line);

    [[nodiscard]] place where() const { return place_; }

private:
    place place_ = place::unsigned_text;
};

} // namespace sum
