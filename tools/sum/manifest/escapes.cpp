#include "sum/manifest/escapes.hpp"

#include <algorithm>

namespace sum {
namespace {

constexpr std::string_view escapable = "\\\n\r";
constexpr std::string_view escape_letters = "\\nr";

} // namespace

bool needs_escapes(std::string_view name) {
    return std::ranges::any_of(escapable,
                               [name](char c) { return name.find(c) != std::string_view::npos; });
}

std::string escaped(std::string_view name) {
    std::string text;
    for (const char c : name) {
        if (const std::size_t which = escapable.find(c); which != std::string_view::npos) {
            text += {'\\', escape_letters[which]};
        } else {
            text += c;
        }
    }
    return text;
}

std::optional<std::string> unescaped(std::string_view text) {
    std::string name;
    for (std::size_t slash = 0; (slash = text.find('\\')) != std::string_view::npos;) {
        const std::size_t which =
            slash + 1 < text.size() ? escape_letters.find(text[slash + 1]) : std::string_view::npos;
        if (which == std::string_view::npos) {
            return std::nullopt;
        }
        name.append(text.substr(0, slash)) += escapable[which];
        text.remove_prefix(slash + 2);
    }
    name += text;
    return name;
}

} // namespace sum
