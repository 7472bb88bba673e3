#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/kernels/hmac.hpp>
#include <hashlanes/hasher.hpp> // IWYU pragma: export
#include <hashlanes/many.hpp>   // IWYU pragma: export

#include <cstddef>
#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

/// HMAC (RFC 2104) over `md5`, `sha1`, `sha256`, `sha384` or `sha512`.
template <class Hash>
    requires requires { Hash::hmac_kernels; }
class HASHLANES_TYPE hmac
    : public detail::algorithm_base<detail::hmac_kernel<typename Hash::traits::constant_kernel>,
                                    Hash::hmac_kernels, Hash::digest_size()> {
public:
    /// Takes a key of any length, and compresses it once for any number of messages.
    template <detail::byte_range Key>
    HASHLANES_HIDDEN constexpr explicit hmac(const Key& key) noexcept
        : hmac::algorithm_base{[&key](std::byte* to) {
              expand(detail::span_of(key), to);
              if (!std::is_constant_evaluated()) {
                  detail::wipe_stack(detail::stack_depth::hash);
              }
          }} {}

private:
    // Out of line, so that all of its copies of the key lie in the stack that is then wiped.
    template <class Byte>
    HASHLANES_NOINLINE HASHLANES_HIDDEN static constexpr void expand(std::span<const Byte> key,
                                                                     std::byte* setup) {
        const Hash plain;
        detail::bytes<Hash::block_size()> block{};
        if (key.size() > block.size()) {
            detail::copy_bytes<std::byte>(hash(plain, key).bytes(), block.data());
        } else {
            detail::copy_bytes(key, block.data());
        }
        detail::copy_bytes(setup_of(plain), setup);
        for (const bool inner : {true, false}) {
            for (std::byte& each : block) {
                each ^= inner ? std::byte{0x36} : std::byte{0x36 ^ 0x5c};
            }
            const detail::recipe how = recipe_of(plain);
            detail::absorb(plain, {how.initial_state, how.context, block.data(), block.size(), 0,
                                   nullptr, inner ? setup : setup + setup_of(plain).size()});
        }
    }
};

} // namespace hashlanes
HASHLANES_END_HIDDEN
