#include <hashlanes/detail/bytes.hpp>

namespace hashlanes::detail {

HASHLANES_NOINLINE void wipe_stack() noexcept {
    bytes<1536> frames; // Deeper than any optimised key set-up goes.
    wipe(frames);
}

} // namespace hashlanes::detail
