#include "sum/methods/selection.hpp"

#include "sum/methods/text.hpp"
#include "sum/os/system.hpp"

#include <algorithm>
#include <stdexcept>

namespace sum {

bool takes_key(const method_info& info) {
    return info.sizes.key_size != 0 ||
           (info.name.starts_with("sha") && info.sizes.digest_size >= 32);
}

selection::selection(recipe asked, terms given)
    : terms_{std::move(given)}, methods_{std::make_shared<decltype(methods_)::element_type>()} {
    choose(std::move(asked), key() != nullptr);
}

void selection::choose(recipe asked, bool use_key) {
    recipe_ = std::move(asked);
    const auto nonce =
        hashlanes::any_digest::from_hex(recipe_.nonce).value_or(hashlanes::any_digest{});
    secret derived;
    if (use_key && !recipe_.salt.empty()) {
        auto digest = labelled_mac{*key(), "hashlanes file key"}.add(recipe_.salt).finalize();
        derived.take_from(digest);
    }
    chosen_.clear();
    for (const std::string& name : recipe_.names) {
        const method_info info = find_method(name).value(); // NOLINT(*-unchecked-optional-access)
        const bool is_keyed = use_key && info.sizes.key_size != 0;
        const secret& source = derived.size != 0 || !is_keyed ? derived : *key();
        const std::string variant = (info.sizes.nonce_size != 0 ? recipe_.nonce : "") +
                                    (is_keyed ? " key " + recipe_.salt : "");
        chosen_.push_back(&cached(info, variant,
                                  source.bytes().first(is_keyed ? info.sizes.key_size : 0),
                                  nonce.bytes()));
    }
}

const method& selection::cached(const method_info& info, const std::string& variant,
                                std::span<const std::byte> key,
                                std::span<const std::byte> nonce) const {
    return methods_
        ->try_emplace(upper_case(info.name) + variant, info, key, nonce, terms_.part_size)
        .first->second;
}

bool selection::accepts(const method& how) const {
    return std::ranges::count(chosen_, &how) != 0 ||
           (terms_.allowed != freedom::none && key() == nullptr &&
            how.info.name.starts_with(terms_.family));
}

const method* selection::for_tag(std::string_view tag) const {
    if (const auto ours = std::ranges::find(chosen_, tag, &method::tag); ours != chosen_.end()) {
        return *ours;
    }
    if (const auto known = methods_->find(tag); known != methods_->end()) {
        return &known->second;
    }
    const std::optional<method_info> info = find_method(tag);
    if (!info) {
        return nullptr;
    }
    const auto ours = std::ranges::find(chosen_, upper_case(info->name), &method::tag);
    return ours != chosen_.end() ? *ours : &cached(*info, "", {}, {});
}

std::vector<const method*> selection::fitting(const checksum& value) const {
    // A shorter digest is too easily a cut one, or one that was forged to match.
    if (value.size() < 16 && !is_free()) {
        return {};
    }
    if (terms_.allowed == freedom::size && value.parts == 0) {
        const std::string stem = first().tag.substr(0, first().tag.rfind('-') + 1);
        if (const method* const resized = for_tag(stem + std::to_string(8 * value.size()))) {
            return {resized};
        }
    }
    std::vector<const method*> found;
    for (const std::string_view name : names_fitting(value)) {
        found.push_back(for_tag(upper_case(name)));
    }
    return found;
}

selection selection::adopting(recipe described) const {
    const bool is_sealed = !described.salt.empty();
    const std::string first_name = upper_case(described.names.at(0));
    for (const std::string& name : described.names) {
        const std::optional<method_info> info = find_method(name);
        if (!info || (is_sealed && !takes_key(*info))) {
            throw std::runtime_error{"its algorithm is not one that this version has for it"};
        }
        if (is_sealed && key() == nullptr && info->sizes.key_size != 0) {
            throw std::runtime_error{"it is sealed, and its digests need the key; give --key-file"};
        }
    }
    std::erase_if(described.names,
                  [&](const std::string& name) { return !is_free() && !accepts(*for_tag(name)); });
    if (described.names.empty()) {
        throw std::runtime_error{"it is a manifest for " + first_name + ", not " + first().tag};
    }
    if (!is_free() && recipe_.names.size() > described.names.size()) {
        throw std::runtime_error{"it does not have every algorithm that -a names"};
    }
    if (!recipe_.nonce.empty() && recipe_.nonce != described.nonce) {
        throw std::runtime_error{"it was written with another nonce; leave out --nonce"};
    }
    selection adopted = *this;
    adopted.choose(std::move(described), is_sealed && key() != nullptr);
    return adopted;
}

selection selection::for_new_manifest() const {
    selection salted = *this;
    if (key() != nullptr) {
        std::array<std::byte, 16> salt{};
        if (const int error = os::fill_with_random(salt); error != 0) {
            throw std::system_error{error, std::generic_category(), "no random bytes for the salt"};
        }
        const auto as_digest =
            hashlanes::any_digest::from_bytes(salt).value_or(hashlanes::any_digest{});
        salted.choose({recipe_.names, recipe_.nonce, as_digest.hex()}, true);
    }
    return salted;
}

} // namespace sum
