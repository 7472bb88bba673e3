#include "sum/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace sum {
namespace {

constexpr std::string_view escapable = "\\\n\r";
constexpr std::string_view escape_letters = "\\nr";

// The length of the first character, or 0 if it is not UTF-8, is a control, or reorders the text.
std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return lead >= ' ' && lead != 0x7f ? 1 : 0;
    }
    if (length == 1 || length > 4 || length > text.size()) {
        return 0;
    }
    char32_t code = lead & 0x7fU >> length;
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | static_cast<char32_t>(next & 0x3f);
    }
    constexpr std::array<char32_t, 5> lowest{0, 0, 0xa0, 0x800, 0x10000};
    const bool excluded = (code >= 0x2028 && code <= 0x202e) ||
                          (code >= 0x2066 && code <= 0x2069) ||
                          (code >= 0xd800 && code <= 0xdfff) || code > 0x10ffff;
    return code >= lowest[length] && !excluded ? length : 0;
}

template <class Spell>
std::string with_unprintables(std::string_view text, Spell spell) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        result += length != 0 ? std::string{text.substr(0, length)}
                              : spell(static_cast<unsigned char>(text[0]));
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

} // namespace

bool needs_escapes(std::string_view name) {
    return std::ranges::any_of(name, [](char c) { return c == '\\' || c == '\n' || c == '\r'; });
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

std::string result_line(std::string_view name, std::string_view verdict,
                        std::string_view other_name) {
    std::string line;
    line.reserve(name.size() + 2 + verdict.size() + other_name.size());
    line.append(name).append(": ").append(verdict).append(other_name);
    return line.find('\n') == std::string::npos ? line : "\\" + escaped(line);
}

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

} // namespace sum
