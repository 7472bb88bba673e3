#include "sum/manifest/forms.hpp"

#include "sum/manifest/escapes.hpp"
#include "sum/manifest/signs.hpp"
#include "sum/manifest/standing.hpp"
#include "sum/methods/text.hpp"

#include <array>

namespace sum {
namespace {

// Nothing, if the line is not of that form.
using reading = std::optional<parsed_line>;

parsed_line named(parsed_line parsed, std::string_view name, bool is_escaped = false) {
    if (parsed.kind != line_kind::entry) {
        return parsed;
    }
    std::optional<std::string> plain = is_escaped ? unescaped(name) : std::string{name};
    if (name.empty() || !plain) {
        return damaged(plain ? "it has no file name" : "the file name has a bad escape");
    }
    parsed.listed.name = std::move(*plain);
    return parsed;
}

parsed_line sized(parsed_line parsed, std::uint64_t size) {
    for (claim& each : parsed.listed.claims) {
        each.size = size;
    }
    return parsed;
}

// Removes the blanks before an entry, and the backslash that turns its escapes on.
bool take_escape(std::string_view& line) {
    line = after_blanks(line);
    const bool is_escaped = line.starts_with('\\');
    line.remove_prefix(is_escaped ? 1 : 0);
    return is_escaped;
}

std::string_view last_word(std::string_view text) {
    return trailing(text, [](char c) { return !is_blank(c); });
}

// digest  name
reading digest_first(std::string_view line, const selection& choice, dialect& seen) {
    const bool is_escaped = take_escape(line);
    const std::string_view word = first_word(line);
    std::string_view name = line.substr(std::min(word.size() + 1, line.size()));
    const bool is_marked = name.size() > 1 && (name[0] == ' ' || name[0] == '*');
    reading parsed = untagged_claim(word, choice, is_marked);
    if (!parsed || parsed->kind != line_kind::entry) {
        return parsed;
    }
    if (name.empty() || (name == " " && seen.usual != separator::single)) {
        parsed->kind = line_kind::nameless;
        return parsed;
    }
    const std::string_view other_end = last_word(name);
    if (!is_marked && other_end != word && is_hex(other_end) &&
        (word.size() == 8
             ? other_end.size() == 8
             : choice.is_free() && other_end.size() >= 32 &&
                   untagged_claim(other_end, choice, false).value_or(parsed_line{}).kind ==
                       line_kind::entry)) {
        return damaged("either end of it could be the digest; put two spaces before the name");
    }
    name.remove_prefix(is_marked && seen.usual != separator::single ? 1 : 0);
    if (seen.usual == separator::unknown && parsed->listed.claims[0].vouches) {
        seen.usual = is_marked ? separator::standard : separator::single;
    }
    return named(std::move(*parsed), name, is_escaped);
}

// TAG (name) = digest
reading tagged(std::string_view line, const selection& choice, dialect& /*seen*/) {
    const bool is_escaped = take_escape(line);
    const std::string_view tag =
        leading(line, [](char c) { return is_base64_digit(c) || c == '-' || c == '_'; });
    const std::string_view rest = after_blanks(line.substr(tag.size()));
    if (tag.empty() || !rest.starts_with('(')) {
        return std::nullopt;
    }
    const std::size_t close = rest.rfind(')');
    const std::string_view tail = close == npos ? "" : after_blanks(rest.substr(close + 1));
    const std::string_view digest = trimmed(tail.substr(tail.empty() ? 0 : 1));
    if (tail.starts_with('=') && first_word(digest) == digest) {
        return named(tagged_claim(tag, digest, choice), rest.substr(1, close - 1), is_escaped);
    }
    const method* const how = choice.for_tag(tag);
    return how != nullptr && choice.accepts(*how)
               ? reading{damaged("it is not of the form 'TAG (name) = digest'")}
               : std::nullopt;
}

// name digest, which with a CRC-32 is SFV.
reading name_first(std::string_view line, const selection& choice, dialect& seen) {
    line = trimmed(line);
    const std::string_view word = last_word(line);
    const std::string_view name = trimmed(line.substr(0, line.size() - word.size()));
    const bool is_crc = word.size() == 8;
    if (name.empty() || !is_hex(word) || (word.size() < 32 && !is_crc) || name.ends_with(':') ||
        name.ends_with('=') || (!is_crc && choice.for_tag(first_word(name)) != nullptr)) {
        return std::nullopt;
    }
    // Words before a digest are more often a sentence, or further columns, than a name.
    const bool may_be_prose =
        !has_extension(name) &&
        (first_word(name) != name ||
         (is_crc && !std::ranges::any_of(word, is_letter) && !has_folder_or_extension(name)));
    const bool is_ours = choice.first().size() == 4;
    if (may_be_prose && !(is_crc && (seen.is_sfv || is_ours))) {
        return std::nullopt;
    }
    const reading parsed = is_crc && !is_ours ? tagged_claim("CRC32", word, choice)
                                              : untagged_claim(word, choice, false);
    // It may as well be a damaged entry whose file has a digest in its name.
    if (!parsed ||
        (parsed->kind != line_kind::entry &&
         !sign_of_entry(line.substr(0, line.size() - word.size()), 2 * choice.first().size())
              .empty())) {
        return std::nullopt;
    }
    seen.has_names_first = seen.has_names_first || parsed->kind == line_kind::entry;
    seen.is_sfv = seen.is_sfv || (is_crc && parsed->kind == line_kind::entry);
    return named(*parsed, name);
}

// " digest size name", under a heading such as "SHA256:" or "Checksums-Sha256:".
reading debian_list(std::string_view line, const selection& choice, dialect& seen) {
    if (!line.starts_with(' ')) {
        seen.debian_tag.clear();
    }
    if (const std::string_view bare = trimmed(line); bare.ends_with(':') && line[0] != ' ') {
        std::string tag = lower_case(bare.substr(0, bare.size() - 1));
        tag = tag == "files" || tag == "md5sum"
                  ? "md5"
                  : tag.substr(tag.starts_with("checksums-") ? 10 : 0);
        seen.debian_tag = choice.for_tag(tag) != nullptr ? upper_case(tag) : "";
        // Without entries of this form under it, it is a title.
        return std::nullopt;
    }
    if (seen.debian_tag.empty()) {
        return std::nullopt;
    }
    std::vector<std::string_view> fields = split(trimmed(line), ' ');
    std::erase(fields, "");
    // In a .changes file, a section and a priority come before the name.
    const bool fits = fields.size() == 3 || (fields.size() == 5 && seen.debian_tag == "MD5");
    const std::optional<std::uint64_t> size = fits ? to_number(fields[1]) : std::nullopt;
    if (!size || longest_hex_run(fields[0]) < 16) {
        return std::nullopt;
    }
    seen.is_debian = seen.has_debian_rows = true;
    return sized(named(tagged_claim(seen.debian_tag, fields[0], choice), fields.back()), *size);
}

// "size,digest,...,name", under "%%%% HASHDEEP-1.0" and a line that names the columns.
reading hashdeep_list(std::string_view line, const selection& choice, dialect& seen) {
    constexpr std::string_view columns = "%%%% size,";
    if (line.starts_with(columns) && trimmed(line).ends_with(",filename")) {
        const std::vector<std::string_view> names = split(line.substr(columns.size()), ',');
        seen.hashdeep_columns.assign(names.begin(), names.end() - 1);
        return parsed_line{line_kind::silent};
    }
    if (line.starts_with("%%%% HASHDEEP-1.0") && trimmed(line).size() == 17) {
        return parsed_line{line_kind::silent};
    }
    if (seen.hashdeep_columns.empty()) {
        return std::nullopt;
    }
    const std::vector<std::string_view> fields = split(line, ',');
    const std::size_t name_at = seen.hashdeep_columns.size() + 1;
    const std::optional<std::uint64_t> size = to_number(fields[0]);
    if (!size || fields.size() <= name_at) {
        return std::nullopt;
    }
    // One column that we may check is enough. Failing that, the last says why not.
    parsed_line all{line_kind::entry};
    parsed_line column;
    for (std::size_t i = 1; i < name_at; ++i) {
        const std::string& tag = seen.hashdeep_columns[i - 1];
        column = tagged_claim(tag, fields[i], choice);
        if (column.kind == line_kind::damaged && choice.for_tag(tag) != nullptr) {
            return column;
        }
        all.listed.claims.insert(all.listed.claims.end(), column.listed.claims.begin(),
                                 column.listed.claims.end());
    }
    const std::string_view name =
        line.substr(static_cast<std::size_t>(fields[name_at].data() - line.data()));
    return all.listed.claims.empty() ? column : sized(named(std::move(all), name), *size);
}

using form = reading (*)(std::string_view line, const selection& choice, dialect& seen);
constexpr auto forms =
    std::to_array<form>({debian_list, hashdeep_list, digest_first, tagged, name_first});

reading in_any_form(std::string_view line, const selection& choice, dialect& seen) {
    for (const form each : forms) {
        if (reading parsed = each(line, choice, seen)) {
            return parsed;
        }
    }
    return std::nullopt;
}

// `#` and `;` are each one bit away from a digit.
parsed_line comment(std::string_view line, std::size_t mark, const selection& choice,
                    const dialect& seen) {
    std::string restored{line};
    restored[mark] = '0';
    dialect trial = seen;
    trial.has_names_first = false;
    const bool is_attached = mark + 1 < line.size() && !is_blank(line[mark + 1]);
    const reading parsed = is_attached || !seen.hashdeep_columns.empty()
                               ? in_any_form(restored, choice, trial)
                               : std::nullopt;
    const bool was_entry = parsed && parsed->kind == line_kind::entry;
    if (was_entry && !trial.has_names_first) {
        return damaged("the digest has a bad character");
    }
    if (seen.like_gnu && !line.starts_with('#')) {
        return {line_kind::prose};
    }
    return {was_entry ? line_kind::doubtful_comment : line_kind::silent,
            {},
            "it is a comment, or an entry whose name starts like one; put a blank after the mark, "
            "or ./ before the name"};
}

// "Field: value", or an indented line that goes on with one.
bool is_debian_field(std::string_view line) {
    return is_blank(line[0]) || first_word(line).ends_with(':');
}

} // namespace

parsed_line parse_line(std::string_view line, const selection& choice, dialect& seen) {
    const std::string_view text = trimmed(line);
    if (text.empty()) {
        if (seen.ends_in_nul && line.empty()) {
            return damaged("the record is empty; zeros may have overwritten the manifest");
        }
        return {seen.like_gnu && !line.empty() ? line_kind::prose : line_kind::silent};
    }
    if (!std::exchange(seen.has_lines, true)) {
        seen.is_debian = line.starts_with("Format: ") || line.starts_with("Origin: ");
    }
    const bool holds_lines = seen.ends_in_nul && text.find('\n') != npos;
    if ((text[0] == '#' || text[0] == ';') && !holds_lines) {
        return comment(line, line.find(text[0]), choice, seen);
    }
    reading parsed = in_any_form(line, choice, seen);
    if (parsed && (parsed->kind == line_kind::entry || !holds_lines)) {
        return std::move(*parsed);
    }
    if (seen.ends_in_nul) { // Programs write those, and add no titles.
        return damaged(holds_lines ? "records end in NUL here (-z), yet this one holds lines"
                                   : "records end in NUL here (-z), and this one is no entry");
    }
    const std::string_view sign = sign_of_entry(line, 2 * choice.first().size());
    const bool may_be_row =
        (is_blank(line[0]) && !seen.debian_tag.empty()) || longest_hex_run(first_word(text)) >= 16;
    if (seen.is_debian && is_debian_field(line) && !may_be_row) {
        return {
            sign.empty() ? line_kind::silent : line_kind::doubtful_field, {}, std::string{sign}};
    }
    return sign.empty() ? parsed_line{line_kind::prose} : damaged(std::string{sign});
}

} // namespace sum
