#pragma once

#include <hashlanes/detail/algorithm_base.hpp>
#include <hashlanes/detail/fixed_bytes.hpp>
#include <hashlanes/detail/simd/portable_aes.hpp>

#include <type_traits>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

namespace portable {
#include <hashlanes/detail/kernels/aes_mac.inl>
} // namespace portable

template <class Mac, class Kernel, const family& Kernels>
class aes_mac : public algorithm_base<Kernel, Kernels, 16, fixed_bytes<Mac, role::nonce, 16>> {
public:
    using key = fixed_bytes<Mac, role::key, 16>;
    using nonce = fixed_bytes<Mac, role::nonce, 16>;

    // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): `Mac` inherits it.
    constexpr explicit aes_mac(const key& secret) noexcept
        : aes_mac::algorithm_base{[&secret](std::byte* to) {
              aes_mac::expand_key(secret.bytes().data(), to);
              if (!std::is_constant_evaluated()) { // A spilled round key is the key.
                  const bool is_portable =
                      one_stream_kernel(Kernels, backend::automatic).origin == backend::portable;
                  wipe_stack(is_portable ? stack_depth::portable_aes : stack_depth::aes);
              }
          }} {}
};

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
