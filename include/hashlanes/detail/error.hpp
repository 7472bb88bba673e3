#pragma once

namespace hashlanes::detail {

// Throws std::invalid_argument; in a build without exceptions, prints the message and aborts.
[[noreturn]] void fail(const char* message);

} // namespace hashlanes::detail
