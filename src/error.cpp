#include <hashlanes/detail/error.hpp>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace hashlanes::detail {

void fail(const char* message) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw std::invalid_argument{message};
#else
    std::fprintf(stderr, "%s\n", message);
    std::abort();
#endif
}

} // namespace hashlanes::detail
