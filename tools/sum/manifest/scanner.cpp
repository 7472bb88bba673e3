#include "sum/manifest/scanner.hpp"

#include "sum/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sum {
namespace {

// "a.iso" for "a.iso.sha256" or "a.iso.sha256.txt"; empty if the name is of no such form.
std::string file_beside(const std::string& manifest) {
    constexpr std::array endings{"md5",     "sha",      "lemac", "petitmac", "cube",
                                 "highway", "hwh",      "s3-",   "etag",     "dropbox",
                                 "sum",     "checksum", "hash",  "digest"};
    std::string name = lower_case(manifest);
    name.resize(name.size() - (name.ends_with(".txt") ? 4 : 0));
    const std::size_t dot = name.find_last_of("./");
    const auto follows_dot = [&](const char* ending) {
        return name.substr(dot + 1).starts_with(ending);
    };
    const bool known =
        dot != std::string::npos && name[dot] == '.' && std::ranges::any_of(endings, follows_dot);
    return known ? manifest.substr(0, dot) : "";
}

constexpr std::string_view nameless = "it has no file name; to check one digest, use --expect";

} // namespace

scanner::scanner(std::string path, const options& given, selection& choice, separator& usual,
                 console& out)
    : reader_{std::move(path), given.zero ? std::optional{'\0'} : std::nullopt}, given_{given},
      choice_{choice}, usual_{usual}, out_{out} {
    summary_.name = reader_.shown_name();
}

supply scanner::next(task& made, bool may_wait) {
    while (ready_.empty() && !finished_) {
        std::string_view line;
        const supply got = reader_.next(line, may_wait);
        if (got == supply::not_yet) {
            return got;
        }
        got == supply::ready ? take(line) : finish();
    }
    if (ready_.empty()) {
        return supply::exhausted;
    }
    made = std::move(ready_.front());
    ready_.pop_front();
    return supply::ready;
}

void scanner::take(std::string_view line) {
    // Manifests that were joined with cat have a mark in the middle.
    line.remove_prefix(line.starts_with(utf8_bom) ? utf8_bom.size() : 0);
    const bool was_unsigned = armour_.where() == armour::place::unsigned_text;
    if (!armour_.step(line)) {
        if (was_unsigned && summary_.entries > 0) {
            reject_line(reader_.number(), "there are entries before the signed text");
        }
        return;
    }
    parsed_line parsed = parse_line(line, choice_, usual_);
    if (armour_.where() == armour::place::unsigned_text || armour_.where() == armour::place::body) {
        return take_signed_or_plain(std::move(parsed), line);
    }
    const bool may_be_entry =
        parsed.kind == line_kind::entry || parsed.kind == line_kind::short_entry ||
        parsed.kind == line_kind::other_algorithm ||
        (armour_.where() != armour::place::signature &&
         (parsed.kind == line_kind::damaged || parsed.kind == line_kind::bare_digest));
    if (may_be_entry) {
        reject_line(reader_.number(), "the entry is outside the signed text");
    }
}

void scanner::take_signed_or_plain(parsed_line parsed, std::string_view line) {
    const bool is_entry = parsed.kind == line_kind::entry || parsed.kind == line_kind::short_entry;
    if (!is_entry && holds_lines(line)) {
        return reject_line(reader_.number(),
                           "records end in NUL here (-z), yet this one holds lines");
    }
    if (choice_.is_keyed() &&
        (parsed.kind == line_kind::other_algorithm || parsed.kind == line_kind::short_entry)) {
        return reject_line(reader_.number(), "with a key, every entry must be for that algorithm");
    }
    if (is_entry && !reader_.ends_in_nul() &&
        has_hex_run(line.substr(std::min(line.find('\r'), line.size())), 16)) {
        return reject_line(reader_.number(), "lines end in CR alone; convert them to LF");
    }
    if (is_entry) {
        return take_entry(std::move(parsed));
    }
    if (parsed.kind == line_kind::damaged) {
        reject_line(reader_.number(), parsed.reason);
    } else if (parsed.kind == line_kind::bare_digest && !first_bare_digest_) {
        first_bare_digest_ = std::move(parsed);
        bare_digest_line_ = reader_.number();
    } else if (parsed.kind == line_kind::bare_digest) {
        reject_line(reader_.number(), nameless);
    } else if (parsed.kind != line_kind::ignored) {
        saw_windows_report_ = saw_windows_report_ || parsed.kind == line_kind::windows_report;
        skip_line();
    }
}

void scanner::take_entry(parsed_line parsed) {
    if (parsed.name == "-" && reader_.is_standard_input()) {
        return reject_line(reader_.number(),
                           "standard input cannot be both the manifest and a file");
    }

    task& entry = ready_.emplace_back();
    entry.how = parsed.how;
    entry.expected = parsed.value;
    entry.index = reader_.number();
    entry.is_short = parsed.kind == line_kind::short_entry;
    entry.guessed_by_length = choice_.guesses_algorithm() && parsed.form != separator::none;
    entry.may_be_lines = holds_lines(parsed.name);
    entry.maybe_windows = parsed.name.find('\\') != std::string::npos;
    // GNU would skip the file that such a line most likely means.
    entry.maybe_marked =
        given_.ignore_missing && usual_ == separator::single && parsed.form == separator::standard;
    entry.maybe_padded = given_.ignore_missing && trimmed(parsed.name).size() != parsed.name.size();
    entry.name = std::move(parsed.name);
    if (entry.is_short) {
        skip_line();
    } else {
        ++summary_.entries;
        usual_ = usual_ == separator::none ? parsed.form : usual_;
    }
}

bool scanner::holds_lines(std::string_view text) const {
    return reader_.ends_in_nul() && trimmed(text).find('\n') != std::string_view::npos;
}

void scanner::finish() {
    finished_ = true;
    if (reader_.problem() != record_reader::trouble::none) {
        summary_.failed = true;
        summary_.unreadable = reader_.problem() == record_reader::trouble::cannot_open ||
                              reader_.problem() == record_reader::trouble::cannot_read;
        return say(reader_.complaint("-z"));
    }
    if (saw_windows_report_ && summary_.entries == 0) {
        summary_.failed = true;
        say(summary_.name + ": this is the output of certutil or Get-FileHash, not a manifest; "
                            "give its digest to --expect DIGEST FILE");
    } else if (first_bare_digest_) {
        check_beside_manifest(std::move(*first_bare_digest_));
    }
    if (armour_.where() == armour::place::after) {
        if (given_.report != verbosity::status) {
            say(summary_.name + ": note: its PGP signature was not checked; use gpg --verify");
        }
    } else if (armour_.where() != armour::place::unsigned_text) {
        summary_.failed = true;
        say(summary_.name + ": the signed text is cut short: its signature does not end");
    }
}

void scanner::check_beside_manifest(parsed_line bare) {
    bare.name = reader_.is_standard_input() ? "" : file_beside(reader_.path());
    if (bare.name.empty() || summary_.entries > 0 || summary_.failed) {
        return reject_line(bare_digest_line_, nameless);
    }
    bare.kind = line_kind::entry;
    take_entry(std::move(bare));
    ready_.back().outside_base = true;
}

void scanner::say(std::string text) {
    ready_.push_back(task::in_turn([&out = out_, text = std::move(text)] { out.message(text); }));
}

void scanner::skip_line() {
    ++summary_.malformed;
    if (given_.report == verbosity::warn) {
        say(fmt::format("{}: {}: improperly formatted {} checksum line", summary_.name,
                        reader_.number(), choice_.chosen().tag));
    }
}

void scanner::reject_line(std::uint64_t number, std::string_view reason) {
    ++summary_.malformed;
    summary_.failed = true;
    say(fmt::format("{}: {}: improperly formatted {} checksum line: {}", summary_.name, number,
                    choice_.chosen().tag, reason));
}

} // namespace sum
