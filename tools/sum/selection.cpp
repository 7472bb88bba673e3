#include "sum/selection.hpp"

#include "sum/text.hpp"

#include <algorithm>

namespace sum {
namespace {

// Other programs' spellings: OpenSSL 3's, and those with a hyphen.
std::string canonical(std::string_view tag) {
    std::string name = lower_case(tag);
    if (name == "sha2-256" || name == "sha-256") {
        return "sha256";
    }
    return name == "sha-1" ? "sha1" : name;
}

} // namespace

selection::selection(method chosen, freedom allowed, std::string family, bool keyed)
    : allowed_{allowed}, family_{std::move(family)}, keyed_{keyed} {
    methods_.push_back(std::move(chosen));
}

const method* selection::for_tag(std::string_view tag) {
    if (tag == chosen().tag) {
        return &chosen();
    }
    const std::string name = canonical(tag);
    const bool allowed =
        upper_case(name) == chosen().tag ||
        (allowed_ != freedom::none && name.starts_with(family_) && find_method(name));
    return allowed ? &named(name) : nullptr;
}

const method* selection::for_hex_length(std::size_t digits) {
    if (digits == 2 * chosen().algorithm.digest_size()) {
        return &chosen();
    }
    if (allowed_ == freedom::algorithm && (digits == 32 || digits == 40)) {
        return &named(digits == 32 ? "md5" : "sha1");
    }
    // A shorter digest is too easily a cut one, or one that was forged to match.
    if (allowed_ == freedom::size && digits >= 32) {
        const std::string stem = chosen().tag.substr(0, chosen().tag.rfind('-') + 1);
        return for_tag(stem + std::to_string(4 * digits));
    }
    return nullptr;
}

const method& selection::named(std::string_view name) {
    const auto known = std::ranges::find(methods_, upper_case(name), &method::tag);
    return known != methods_.end()
               ? *known
               : methods_.emplace_back(method::named(name, {}, {}, chosen().part_size));
}

} // namespace sum
