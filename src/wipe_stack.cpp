#include <hashlanes/detail/bytes.hpp>

namespace hashlanes::detail {

HASHLANES_NOINLINE void wipe_stack(bool deep) noexcept {
    bytes<1536> frames; // As deep as the portable key set-up goes; SIMD needs less than half.
    wipe(std::span{frames}.last(deep ? frames.size() : frames.size() / 2));
}

} // namespace hashlanes::detail
