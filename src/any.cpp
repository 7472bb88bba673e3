#include "registry.hpp"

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
                  Algorithm::block_size() <= detail::max_block_size &&
                  any_algorithm::traits::buffer_size % Algorithm::block_size() == 0 &&
                  traits::max_state_size <= any_algorithm::traits::max_state_size &&
                  traits::constant_kernel::setup_size <= any_algorithm::traits::max_setup_size);
    detail::copy_bytes(setup_of(alg), setup);
    return *recipe_of(alg).kernels;
}

template <class Algorithm>
const detail::family& set_up(key_bytes key, std::size_t, std::byte* setup) {
    return copy_setup(detail::make_algorithm<Algorithm>(key), setup);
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
    void (*combine)(const std::byte* a, const std::byte* b, std::uint64_t size_of_b,
                    std::byte* out) = nullptr;

    [[nodiscard]] constexpr bool takes_size() const { return name.ends_with('-'); }
};

template <class Algorithm>
constexpr entry entry_for(detail::named<Algorithm> known) {
    entry made{known.name, {Algorithm::digest_size(), 0, 0}, set_up<Algorithm>};
    if constexpr (requires { typename Algorithm::key; }) {
        made.info.key_size = Algorithm::key::size;
    } else if constexpr (std::is_same_v<Algorithm, multimixer128>) {
        made.info.key_size = algorithm_info::as_long_as_the_message;
    } else if constexpr (Algorithm::traits::keyed) {
        made.info.key_size = Algorithm::digest_size();
        made.info.any_key_size = true;
    }
    if constexpr (requires { typename Algorithm::nonce; }) {
        made.info.nonce_size = Algorithm::nonce::size;
    }
    if constexpr (requires { typename Algorithm::polynomial; }) {
        made.info.combines = true;
        made.combine = detail::combine_crcs<typename Algorithm::polynomial>;
    }
    return made;
}

// One size of CubeHash stands for all of them.
template <std::size_t Bits, cubehash_variant Variant>
constexpr entry entry_for(detail::named<cubehash<Bits, Variant>> known) {
    return {known.name.substr(0, known.name.rfind('-') + 1), {64, 0, 0}, set_up_cubehash<Variant>};
}

constexpr auto entries =
    std::apply([](auto... known) { return std::array{entry_for(known)...}; }, detail::registry);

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
    if (views_key() || info_.any_key_size) {
        if (!key) {
            detail::fail(("hashlanes: " + std::string{name} + " needs a key").c_str());
        }
        viewed_key_ = views_key() ? secret : key_bytes{};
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

any_digest combine(const any_algorithm& alg, const any_digest& a, const any_digest& b,
                   std::uint64_t size_of_b) {
    const std::optional<entry> found = look_up(alg.name());
    if (!found || found->combine == nullptr) {
        detail::fail(("hashlanes: only CRCs combine, not " + std::string{alg.name()}).c_str());
    }
    for (const any_digest* part : {&a, &b}) {
        if (part->bytes().size() != alg.digest_size()) {
            refuse_size(alg.name(), "digest", alg.digest_size(), part->bytes().size());
        }
    }
    any_digest joined;
    found->combine(a.bytes().data(), b.bytes().data(), size_of_b,
                   storage_for(joined, alg.digest_size()));
    return joined;
}

} // namespace hashlanes
