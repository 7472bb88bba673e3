#include <hashlanes/any.hpp>

int main() { // NOLINT(bugprone-exception-escape): the point is to see how it ends.
    return static_cast<int>(hashlanes::any_algorithm{"md4"}.digest_size());
}
