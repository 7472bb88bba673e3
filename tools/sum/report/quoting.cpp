#include "sum/report/quoting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace sum {
namespace {

struct character {
    char32_t code = 0;
    std::size_t length = 0; // 0 if the bytes are not UTF-8.

    // Not a control, nor one that reorders the text.
    [[nodiscard]] bool is_printable() const {
        return length != 0 && code >= ' ' && !(code >= 0x7f && code < 0xa0) &&
               !(code >= 0x2028 && code <= 0x202e) && !(code >= 0x2066 && code <= 0x2069);
    }
};

character first_of(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return {lead, 1};
    }
    if (length == 1 || length > 4 || length > text.size()) {
        return {};
    }
    char32_t code = lead & 0x7fU >> length;
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xc0) != 0x80) {
            return {};
        }
        code = code << 6 | static_cast<char32_t>(next & 0x3f);
    }
    constexpr std::array<char32_t, 5> lowest{0, 0, 0x80, 0x800, 0x10000};
    const bool exists =
        code >= lowest[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return {code, exists ? length : 0};
}

template <class Spell>
std::string with_unprintables(std::string_view text, Spell spell) {
    std::string result;
    while (!text.empty()) {
        const character next = first_of(text);
        const std::size_t length = next.is_printable() ? next.length : 0;
        result += length != 0 ? std::string{text.substr(0, length)}
                              : spell(static_cast<unsigned char>(text[0]));
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

} // namespace

std::string shell_quoted(std::string_view name) {
    const bool printable = harmless(name) == name;
    const auto holds_any = [name](std::string_view set) {
        return name.find_first_of(set) != std::string_view::npos;
    };
    if (printable && !name.empty() && !holds_any(" !\"$&'()*:;<=>?[\\^`|") && name[0] != '#' &&
        name[0] != '~' && name != "{" && name != "}") {
        return std::string{name};
    }
    if (printable && holds_any("'") && !holds_any("!\"$\\`")) {
        return fmt::format("\"{}\"", name);
    }
    std::string inner;
    for (const char c : name) {
        inner += c == '\'' ? "'\\''" : std::string{c};
    }
    return "'" +
           with_unprintables(inner,
                             [](unsigned byte) {
                                 return byte == '\n' ? "'$'\\n''"
                                                     : fmt::format("'$'\\{:03o}''", byte);
                             }) +
           "'";
}

std::string harmless(std::string_view text) {
    return with_unprintables(text, [](unsigned byte) { return fmt::format("\\x{:02x}", byte); });
}

std::optional<std::string> json_string(std::string_view text) {
    std::string quoted = "\"";
    for (character next; !text.empty(); text.remove_prefix(next.length)) {
        next = first_of(text);
        if (next.length == 0) {
            return std::nullopt;
        }
        if (!next.is_printable()) {
            quoted += fmt::format("\\u{:04x}", static_cast<unsigned>(next.code));
        } else {
            quoted.append(next.code == '"' || next.code == '\\' ? "\\" : "")
                .append(text.substr(0, next.length));
        }
    }
    return quoted + '"';
}

} // namespace sum
