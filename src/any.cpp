#include <hashlanes/hashlanes.hpp>

#include <algorithm>
#include <bit>
#include <charconv>

namespace hashlanes {
namespace {

using key_bytes = std::span<const std::byte>;

// Fills in the setup for a key and a digest size, and tells which kernels run on it.
using set_up_function = const detail::family& (*)(key_bytes key, std::size_t digest_size,
                                                  std::byte* setup);

template <class Algorithm>
const detail::family& copy_setup(const Algorithm& alg, std::byte* setup) {
    using traits = typename Algorithm::traits;
    static_assert(traits::max_digest_size <= any_algorithm::traits::max_digest_size &&
                  any_algorithm::traits::buffer_size % Algorithm::block_size() == 0 &&
                  traits::max_state_size <= any_algorithm::traits::max_state_size &&
                  traits::constant_kernel::setup_size <= any_algorithm::traits::max_setup_size);
    detail::copy_bytes(setup_of(alg), setup);
    return *recipe_of(alg).kernels;
}

template <class Algorithm>
const detail::family& set_up([[maybe_unused]] key_bytes key, std::size_t, std::byte* setup) {
    if constexpr (requires { typename Algorithm::key; }) {
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor checked the size.
        return copy_setup(Algorithm{Algorithm::key::from_bytes(key).value()}, setup);
    } else if constexpr (std::is_default_constructible_v<Algorithm>) {
        return copy_setup(Algorithm{}, setup);
    } else {
        return copy_setup(Algorithm{key}, setup);
    }
}

template <cubehash_variant Variant>
const detail::family& set_up_cubehash(key_bytes, std::size_t digest_size, std::byte* setup) {
    detail::copy_bytes<std::byte>(detail::cubehash_setup(Variant, digest_size), setup);
    return detail::cubehash_family_for(Variant);
}

struct entry {
    std::string_view name; // If it ends in a hyphen, the digest size in bits follows.
    algorithm_info info;
    set_up_function set_up;

    [[nodiscard]] constexpr bool takes_size() const { return name.ends_with('-'); }
};

constexpr std::array<entry, 11> entries{{
    {"md5", {16, 0, 0}, set_up<md5>},
    {"sha1", {20, 0, 0}, set_up<sha1>},
    {"sha256", {32, 0, 0}, set_up<sha256>},
    {"lemac", {16, 16, 16}, set_up<lemac>},
    {"petitmac", {16, 16, 16}, set_up<petitmac>},
    {"highwayhash-64", {8, 32, 0}, set_up<highwayhash<64>>},
    {"highwayhash-128", {16, 32, 0}, set_up<highwayhash<128>>},
    {"highwayhash-256", {32, 32, 0}, set_up<highwayhash<256>>},
    {"cubehash-r2-", {64, 0, 0}, set_up_cubehash<cubehash_rev2>},
    {"cubehash-r3-", {64, 0, 0}, set_up_cubehash<cubehash_rev3>},
    {"multimixer-128", {64, algorithm_info::as_long_as_the_message, 0}, set_up<multimixer128>},
}};

std::optional<entry> look_up(std::string_view name) noexcept {
    for (entry candidate : entries) {
        if (!candidate.takes_size() && name == candidate.name) {
            return candidate;
        }
        if (candidate.takes_size() && name.starts_with(candidate.name)) {
            const std::string_view digits = name.substr(candidate.name.size());
            const char* const end = digits.data() + digits.size();
            std::size_t bits = 0;
            // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `end` bounds it.
            if (std::from_chars(digits.data(), end, bits).ptr == end && !digits.starts_with('0') &&
                bits % 8 == 0 && bits > 0 && bits / 8 <= candidate.info.digest_size) {
                candidate.info.digest_size = bits / 8;
                return candidate;
            }
        }
    }
    return std::nullopt;
}

[[noreturn]] void refuse_size(std::string_view name, const std::string& what, std::size_t wanted,
                              std::size_t given) {
    std::string message = "hashlanes: " + std::string{name};
    message += wanted == 0 ? " takes no " + what
                           : " needs a " + what + " of " + std::to_string(wanted) + " bytes, not " +
                                 std::to_string(given);
    detail::fail(message.c_str());
}

} // namespace

std::vector<std::string> any_algorithm::names() {
    std::vector<std::string> all;
    for (const entry& known : entries) {
        if (!known.takes_size()) {
            all.emplace_back(known.name);
            continue;
        }
        for (std::size_t size = 1; size <= known.info.digest_size; ++size) {
            all.push_back(std::string{known.name} + std::to_string(8 * size));
        }
    }
    return all;
}

std::optional<algorithm_info> any_algorithm::find(std::string_view name) noexcept {
    const std::optional<entry> found = look_up(name);
    return found ? std::optional{found->info} : std::nullopt;
}

any_algorithm::any_algorithm(std::string_view name, std::optional<key_bytes> key) {
    const std::optional<entry> found = look_up(name);
    if (!found) {
        detail::fail(("hashlanes: no algorithm is named '" + std::string{name} + "'").c_str());
    }
    info_ = found->info;
    const key_bytes secret = key.value_or(key_bytes{});
    if (views_key()) {
        if (!key) {
            detail::fail("hashlanes: multimixer-128 needs a key");
        }
        viewed_key_ = secret;
    } else if (secret.size() != info_.key_size) {
        refuse_size(name, "key", info_.key_size, secret.size());
    }
    kernels_ = &found->set_up(secret, info_.digest_size, setup_.data());
    block_size_log2_ = static_cast<std::uint8_t>(std::countr_zero(kernels_->shape.block_size));
    name.copy(name_.data(), name_.size() - 1);
}

void any_algorithm::refuse_viewed_key() const {
    if (views_key()) {
        detail::fail("hashlanes: multimixer-128 views its key, which must not be a temporary");
    }
}

void any_algorithm::refuse_nonce(std::size_t size) const {
    refuse_size(name(), "nonce", info_.nonce_size, size);
}

} // namespace hashlanes
