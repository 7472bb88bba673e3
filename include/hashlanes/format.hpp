#pragma once

// Opt-in: lets fmt print a digest as hex. No other header needs fmt.

#include <hashlanes/digest.hpp>

#include <fmt/format.h>

#include <string_view>

template <class Algorithm>
struct fmt::formatter<hashlanes::digest<Algorithm>> : fmt::formatter<std::string_view> {
    template <class Context>
    auto format(const hashlanes::digest<Algorithm>& value, Context& context) const {
        return fmt::formatter<std::string_view>::format(value.hex(), context);
    }
};
