#pragma once

#include <hashlanes/detail/compiler.hpp>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes::detail {

// Throws std::invalid_argument; in a build without exceptions, prints the message and aborts.
[[noreturn]] HASHLANES_API void fail(const char* message);

} // namespace hashlanes::detail
HASHLANES_END_HIDDEN
