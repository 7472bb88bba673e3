#include "sum/manifest/armour.hpp"

#include "sum/text.hpp"

namespace sum {

bool armour::step(std::string_view& line) {
    const auto crosses = [&](place from, std::string_view boundary, place to) {
        const bool crossed = place_ == from && trimmed(line) == boundary;
        place_ = crossed ? to : place_;
        return crossed;
    };
    if (crosses(place::unsigned_text, "-----BEGIN PGP SIGNED MESSAGE-----", place::headers) ||
        crosses(place::headers, "", place::body) ||
        crosses(place::body, "-----BEGIN PGP SIGNATURE-----", place::signature) ||
        crosses(place::signature, "-----END PGP SIGNATURE-----", place::after)) {
        return false;
    }
    if (place_ == place::body && line.starts_with("- ")) {
        line.remove_prefix(2);
    }
    return true;
}

} // namespace sum
