#include "sum/manifest/armour.hpp"

namespace sum {

armour::line_role armour::step(std::string_view& line) {
    constexpr std::string_view first_boundary = "-----BEGIN PGP SIGNED MESSAGE-----";
    constexpr std::size_t longest_signed_line = 19'990; // gpg ignores the rest of a longer one.

    const std::string_view bare = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    const auto crosses = [&](place from, std::string_view boundary, place to) {
        const bool crossed = place_ == from && bare == boundary;
        place_ = crossed ? to : place_;
        return crossed;
    };
    if (crosses(place::unsigned_text, first_boundary, place::headers) ||
        crosses(place::headers, "", place::body) ||
        crosses(place::body, "-----BEGIN PGP SIGNATURE-----", place::signature) ||
        crosses(place::signature, "-----END PGP SIGNATURE-----", place::after)) {
        return line_role::boundary;
    }
    if (place_ != place::body) {
        return line.starts_with(first_boundary) ? line_role::misplaced : line_role::text;
    }
    if (line.starts_with("-----") || line.size() > longest_signed_line) {
        place_ = place::signature;
        return line_role::misplaced;
    }
    line = bare.substr(bare.starts_with("- ") ? 2 : 0);
    return line_role::text;
}

} // namespace sum
