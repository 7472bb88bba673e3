#include "sum/commands/destination.hpp"

#include "sum/manifest/scanner.hpp"

#include <algorithm>

namespace sum {
namespace {

// Dates and other numbers are not.
bool is_plainly_digest(std::string_view word, const method& ours) {
    const bool is_long_base64 = word.size() >= 64 || word.find('=') != std::string_view::npos;
    return ours.parse(word) ||
           (word.size() >= 8 && parse_checksum(word) && std::ranges::any_of(word, is_letter) &&
            (is_hex(word.substr(0, word.find('-'))) || is_long_base64));
}

// Looser forms, such as a name and then hex, are also those of key lists and logs.
bool is_in_a_form_of_ours(std::string_view line, bool may_be_bare, const method& ours) {
    line.remove_prefix(line.starts_with('\\') ? 1 : 0);
    const std::string_view word = first_word(line);
    const std::string_view rest = line.substr(word.size());
    if (rest.empty() ? may_be_bare : rest.starts_with("  ") || rest.starts_with(" *")) {
        if (is_plainly_digest(word, ours)) {
            return true;
        }
    }
    const std::size_t equals = line.rfind("= ");
    return equals != std::string_view::npos && trimmed(line.substr(0, equals)).ends_with(')') &&
           is_plainly_digest(trimmed(line.substr(equals + 1)), ours);
}

// Of any algorithm, key or size, and perhaps damaged: it is mostly entries, or starts as only ours
// do. A digest alone could be a key, so that counts only where one is expected.
bool is_manifest(const std::string& path, std::optional<char> terminator, const invocation& run) {
    const selection anything{{{"sha256"}}, {selection::freedom::algorithm}};
    const bool expects_bare_digests = run.given.no_names || !file_beside(path).empty();
    record_reader reader{path, terminator};
    armour signature;
    dialect seen;
    std::int64_t entries = 0;
    std::int64_t others = 0;
    for (std::string_view line;
         others < entries + 100 && reader.next(line, true) == supply::ready;) {
        if (reader.number() == 1 && is_first_line(line)) {
            return true;
        }
        if (signature.step(line) != armour::line_role::text ||
            signature.where() == armour::place::headers ||
            signature.where() == armour::place::signature) {
            continue;
        }
        const line_kind kind = parse_line(line, anything, seen).kind;
        const bool is_in_headed_list = seen.has_debian_rows || !seen.hashdeep_columns.empty() ||
                                       lower_case(path).ends_with(".sfv");
        if ((kind == line_kind::entry && is_in_headed_list) ||
            is_in_a_form_of_ours(line, expects_bare_digests, run.choice.first())) {
            ++entries;
        } else if (kind != line_kind::silent) {
            ++others;
        }
    }
    return reader.problem() == record_reader::trouble::none && entries > 0 && entries >= others;
}

} // namespace

void protect_other_roles(const output_file& destination, const std::string& path,
                         const options& given) {
    for (const auto& [other, role] :
         {std::pair{os::identity_of(given.key_file), "the key file"},
          std::pair{os::identity_of(given.file_list()), "the list of files"},
          std::pair{os::identity_of(os::standard_output()), "standard output"},
          std::pair{os::identity_of(os::standard_error()), "standard error"}}) {
        if (other && other == destination.old_identity()) {
            throw std::runtime_error{about(path, std::string{"the output file is also "} + role)};
        }
    }
}

void protect_unless_manifest(const output_file& destination, const invocation& run) {
    if (destination.had_content() && !is_manifest(run.given.output, std::nullopt, run) &&
        !(run.given.zero && is_manifest(run.given.output, '\0', run))) {
        throw std::runtime_error{about(run.given.output,
                                       "not replaced, since it is not a manifest; "
                                       "remove it first if it is to go")};
    }
}

} // namespace sum
