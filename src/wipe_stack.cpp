#include <hashlanes/detail/bytes.hpp>

namespace hashlanes::detail {

HASHLANES_NOINLINE void wipe_stack(stack_depth depth) noexcept {
    bytes<static_cast<std::size_t>(stack_depth::hash)> frames;
    wipe(std::span{frames}.last(static_cast<std::size_t>(depth)));
}

} // namespace hashlanes::detail
