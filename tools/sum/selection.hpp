#pragma once

#include "sum/method.hpp"

#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace sum {

// The method that the command line asks for, and the others that a manifest may name in its place.
class selection {
public:
    enum class freedom : std::uint8_t {
        none,
        size,      // Any whose name starts with `family`.
        algorithm, // Any by its tag, and MD5, SHA-1 or SHA-256 by their lengths.
    };

    selection(method chosen, freedom allowed, std::string family = {}, bool keyed = false);

    [[nodiscard]] const method& chosen() const { return methods_.front(); }
    [[nodiscard]] bool is_keyed() const { return keyed_; }
    [[nodiscard]] bool guesses_algorithm() const { return allowed_ == freedom::algorithm; }

    // These give null if the entry is not ours to check. A method lives as long as the selection.
    const method* for_tag(std::string_view tag);
    const method* for_hex_length(std::size_t digits);

    // Whatever the command line says, and without a key.
    const method& named(std::string_view name);

private:
    std::deque<method> methods_;
    freedom allowed_;
    std::string family_;
    bool keyed_;
};

} // namespace sum
