#pragma once

#include "sum/methods/method.hpp"
#include "sum/methods/secret.hpp"

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sum {

// What the methods of a manifest are made from, apart from the user's key.
struct recipe {
    std::vector<std::string> names;
    std::string nonce{}; // In lower-case hex, like the salt.
    std::string salt{};  // Only a sealed manifest has one.
};

// A seal is only as strong as the digests under it.
bool takes_key(const method_info& info);

// The methods that the command line asks for, and the others that a manifest may name in their
// place. Copies share their methods, which live as long as any of them and compare by address.
class selection {
public:
    enum class freedom : std::uint8_t {
        none,
        size,      // Any whose name starts with `family`.
        algorithm, // Any, by its tag or its length.
    };

    struct terms {
        freedom allowed = freedom::none;
        std::string family{};
        std::shared_ptr<const secret> key{};
        std::uint64_t part_size = 0;
    };

    // `find_method` must know the names.
    selection(recipe asked, terms given);

    [[nodiscard]] const recipe& made_from() const { return recipe_; }
    [[nodiscard]] const std::vector<const method*>& chosen() const { return chosen_; }
    [[nodiscard]] const method& first() const { return *chosen_.front(); }
    [[nodiscard]] const secret* key() const { return terms_.key.get(); }
    [[nodiscard]] bool is_free() const { return terms_.allowed == freedom::algorithm; }
    // With a key and an algorithm that has none, a manifest without a seal proves nothing.
    [[nodiscard]] bool needs_seal() const {
        return key() != nullptr && first().info.sizes.key_size == 0;
    }

    [[nodiscard]] bool accepts(const method& how) const;
    // Any method that we have, accepted or not.
    [[nodiscard]] const method* for_tag(std::string_view tag) const;
    // The methods that an untagged checksum may be of, if it is not of a chosen one.
    [[nodiscard]] std::vector<const method*> fitting(const checksum& value) const;

    // For a manifest that describes itself so. Throws if the command line rules that out.
    [[nodiscard]] selection adopting(recipe described) const;
    // For writing a new manifest: with a key, it has a fresh salt.
    [[nodiscard]] selection for_new_manifest() const;

private:
    void choose(recipe asked, bool use_key);
    [[nodiscard]] const method& cached(const method_info& info, const std::string& variant,
                                       std::span<const std::byte> key,
                                       std::span<const std::byte> nonce) const;

    recipe recipe_;
    terms terms_;
    std::vector<const method*> chosen_;
    std::shared_ptr<std::map<std::string, method, std::less<>>> methods_;
};

} // namespace sum
