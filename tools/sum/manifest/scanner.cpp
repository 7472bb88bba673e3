#include "sum/manifest/scanner.hpp"

#include "sum/manifest/pasted.hpp"
#include "sum/manifest/signs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sum {
namespace {

using weight = diagnostic::weight;

constexpr auto binary_file = "no properly formatted checksum lines found: this is a binary file";
constexpr std::uint64_t most_lines_named = 5;
constexpr std::size_t largest_sidecar = 4096;

bool has_control_characters(std::string_view line) {
    return std::ranges::any_of(line,
                               [](unsigned char c) { return c < '\t' || (c > '\r' && c < 0x1a); });
}

bool ends_lines_in_cr(std::string_view line) {
    const std::size_t first = line.find('\r');
    return first != npos && longest_hex_run(line.substr(first)) >= 8;
}

// Where manifests have been joined, an exclude of one must not hide the entries of another.
description joined(const std::optional<description>& earlier, description later) {
    if (earlier) {
        later.follows_links = later.follows_links || earlier->follows_links;
        std::erase_if(later.excludes, [&](const std::string& glob) {
            return std::ranges::count(earlier->excludes, glob) == 0;
        });
        later.includes.insert(later.includes.end(), earlier->includes.begin(),
                              earlier->includes.end());
    }
    return later;
}

} // namespace

std::string file_beside(const std::string& manifest) {
    constexpr std::array endings{"sha", "cube",     "hwh",  "highway", "etag",
                                 "sum", "checksum", "hash", "digest"};
    std::string name = lower_case(manifest);
    name.resize(name.size() - (name.ends_with(".txt") ? 4 : 0));
    const std::size_t dot = name.find_last_of("./");
    if (dot == std::string::npos || name[dot] != '.') {
        return "";
    }
    const auto follows_dot = [&](std::string_view start) {
        return name.compare(dot + 1, start.size(), start) == 0;
    };
    const bool is_known = std::ranges::any_of(endings, follows_dot) ||
                          std::ranges::any_of(listed_names(), follows_dot);
    return is_known ? manifest.substr(0, dot) : "";
}

scanner::scanner(std::string path, selection choice, scan_rules rules)
    : reader_{std::move(path), rules.ends_in_nul ? std::optional{'\0'} : std::nullopt},
      asked_{choice}, choice_{std::move(choice)}, rules_{rules}, frame_{choice_.key()} {
    seen_.like_gnu = rules.like_gnu;
    seen_.usual = rules.usual;
    seen_.is_sfv = lower_case(reader_.path()).ends_with(".sfv");
}

supply scanner::next(item& made, bool may_wait) {
    const supply got = fill(may_wait);
    if (got == supply::ready) {
        made = std::move(ready_.front());
        ready_.pop_front();
    }
    return got;
}

std::optional<entry> scanner::next_if_for(const std::string& name) {
    entry* const next =
        fill(false) == supply::ready ? std::get_if<entry>(&ready_.front()) : nullptr;
    if (next == nullptr || next->name != name) {
        return std::nullopt;
    }
    std::optional taken = std::move(*next);
    ready_.pop_front();
    return taken;
}

supply scanner::fill(bool may_wait) {
    while (ready_.empty() && !finished_) {
        if (reader_.open(may_wait) == supply::not_yet) {
            return supply::not_yet;
        }
        std::string_view line;
        try {
            if (!std::exchange(has_begun_, true) && reader_.can_rewind()) {
                look_ahead();
            } else if (const supply got = reader_.next(line, may_wait); got == supply::not_yet) {
                return got;
            } else {
                got == supply::ready ? take(line) : finish();
            }
        } catch (const std::runtime_error& untrusted) {
            abandon(reader_.number(), untrusted.what());
        }
    }
    return ready_.empty() ? supply::exhausted : supply::ready;
}

// A file can be read twice: first to verify its seal, or to find that it is one pasted digest.
void scanner::look_ahead() {
    frame trial{choice_.key()};
    const auto is_sealed = [&] { return choice_.key() != nullptr && trial.is_sealed(); };
    std::vector<std::string> lines;
    std::size_t size = 0;
    for (std::string_view line;
         (size <= largest_sidecar || is_sealed()) && reader_.next(line, true) == supply::ready;) {
        if (size += line.size() + 1; size <= largest_sidecar) {
            lines.emplace_back(line);
        }
        if ((reader_.number() == 1 && !ends_lines_in_cr(line)) || is_sealed()) {
            trial.step(line, reader_.number());
        }
    }
    const bool is_whole = reader_.problem() == record_reader::trouble::none;
    if (is_sealed()) {
        if (!is_whole) {
            return abandon(reader_.trouble_line(), reader_.complaint("-z"));
        }
        trial.finish();
        return reader_.rewind();
    }
    if (!is_whole || size > largest_sidecar || reader_.ends_in_nul() || !take_as_pasted(lines)) {
        reader_.rewind();
    }
}

bool scanner::take_as_pasted(const std::vector<std::string>& lines) {
    const std::string beside = reader_.is_standard_input() ? "" : file_beside(reader_.path());
    const std::string hint = beside.empty() ? "" : reader_.path().substr(beside.size() + 1);
    dialect trial = seen_;
    std::vector<std::pair<std::size_t, line_kind>> spoken;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const parsed_line parsed = parse_line(lines[i], choice_, trial);
        // The last group of a digest can pass for a CRC after a name.
        if (parsed.kind == line_kind::entry &&
            !(trial.is_sfv && lines[i].find(": ") != std::string::npos) &&
            longest_hex_run(first_word(after_blanks(lines[i]))) != 8) {
            return false;
        }
        if (parsed.kind != line_kind::silent && parsed.kind != line_kind::doubtful_comment) {
            spoken.emplace_back(i, parsed.kind);
        }
    }
    // Titles may come first.
    for (std::size_t titles = 0; titles < spoken.size(); ++titles) {
        std::string text;
        for (const auto& each : std::span{spoken}.subspan(titles)) {
            text += lines[each.first] + "\n";
        }
        parsed_line pasted = parse_pasted(text, choice_, hint);
        if (pasted.kind == line_kind::entry && !(beside.empty() && pasted.listed.name.empty())) {
            require_seal();
            for (const auto& each : std::span{spoken}.first(titles)) {
                ++summary_.prose;
                skip_line(each.first + 1);
            }
            is_sidecar_ = !beside.empty();
            pasted.listed.name = is_sidecar_ ? beside : pasted.listed.name;
            take_entry(std::move(pasted.listed), spoken[titles].first + 1);
            return finished_ = true;
        }
        if (spoken[titles].second != line_kind::prose) {
            break;
        }
    }
    return false;
}

void scanner::take(std::string_view line) {
    const std::uint64_t number = reader_.number();
    const std::string_view record = line;
    if (!reader_.ends_in_nul() && ends_lines_in_cr(line)) {
        return reject_line(number, "lines end in CR alone; convert them to LF");
    }
    const bool was_unsigned = armour_.where() == armour::place::unsigned_text;
    const armour::line_role role = armour_.step(line);
    const bool is_listed = was_unsigned || armour_.where() == armour::place::body;
    if (take_frame(frame_.is_sealed() && choice_.key() != nullptr ? record : line)) {
        return;
    }
    if (role == armour::line_role::misplaced) {
        return reject_line(number, "gpg would take the signed text to begin or end here");
    }
    if (role == armour::line_role::boundary) {
        seen_.has_lines = false;
        if (was_unsigned && summary_.entries + summary_.foreign > 0) {
            reject_line(number, "there are entries before the signed text");
        }
        return;
    }
    seen_.ends_in_nul = reader_.ends_in_nul();
    // Manifests that were joined with cat have a mark in the middle.
    line = without_bom(line);
    if (is_listed) {
        return take_listed(parse_line(line, choice_, seen_), line);
    }
    dialect outside;
    const line_kind kind = parse_line(line, choice_, outside).kind;
    const bool is_base64 = armour_.where() == armour::place::signature && first_word(line) == line;
    if (kind != line_kind::silent && kind != line_kind::prose && !is_base64 &&
        !(kind == line_kind::damaged && line.starts_with("Comment: "))) {
        reject_line(number, "the entry is outside the signed text");
    }
}

bool scanner::take_frame(std::string_view line) {
    const frame::line_role role = frame_.step(line, reader_.number());
    if (role == frame::line_role::first) {
        summary_.described = joined(summary_.described, frame_.described());
        require_seal();
        choice_ = asked_.adopting(frame_.described().methods);
        seen_.usual = separator::standard;
    } else if (role == frame::line_role::last) {
        choice_ = choice_.key() != nullptr ? choice_ : asked_;
        stamp_.reset();
    } else if (role == frame::line_role::stamp) {
        stamp_ = frame_.last_stamp();
        stamped_name_.clear();
    }
    return role != frame::line_role::other;
}

void scanner::take_listed(parsed_line parsed, std::string_view line) {
    const std::uint64_t number = reader_.number();
    switch (parsed.kind) {
    case line_kind::entry:
        require_seal();
        return take_entry(std::move(parsed.listed), number);
    case line_kind::silent:
        return;
    case line_kind::doubtful_comment:
    case line_kind::doubtful_field:
        doubts_.try_emplace(parsed.kind,
                            diagnostic{weight::error, number, std::move(parsed.reason)});
        return;
    case line_kind::foreign:
        ++summary_.foreign;
        return skip_line(number);
    case line_kind::nameless:
        return reject_line(number, "it has no file name; to check one digest, use --expect");
    default:
        break;
    }
    const bool may_be_entry = !sign_of_entry(line, 2 * choice_.first().size()).empty();
    if (summary_.entries == 0 && !may_be_entry &&
        (seen_.ends_in_nul || has_control_characters(line))) {
        return abandon(0, binary_file);
    }
    if (parsed.kind == line_kind::damaged) {
        return reject_line(number, parsed.reason);
    }
    ++summary_.prose;
    first_prose_line_ = first_prose_line_ != 0 ? first_prose_line_ : number;
    skip_line(number);
}

void scanner::take_entry(entry listed, std::uint64_t number) {
    if (listed.name == "-" && reader_.is_standard_input()) {
        return reject_line(number, "standard input cannot be both the manifest and a file");
    }
    // A stamp is for the one file after it, which may have an entry for each algorithm.
    if (stamp_ && !stamped_name_.empty() && stamped_name_ != listed.name) {
        stamp_.reset();
    } else if (stamp_) {
        stamped_name_ = listed.name;
        listed.modified = stamp_->modified;
    }
    listed.may_hold_lines =
        seen_.ends_in_nul && trimmed(listed.name).find('\n') != std::string_view::npos;
    for (claim& each : listed.claims) {
        each.line = number;
        each.size = stamp_ ? stamp_->size : each.size;
        each.is_tagged = each.is_tagged || summary_.described;
    }
    if (std::ranges::any_of(listed.claims, &claim::vouches)) {
        ++summary_.entries;
    } else {
        ++summary_.foreign;
        skip_line(number);
    }
    ready_.emplace_back(std::move(listed));
}

void scanner::require_seal() const {
    if (choice_.key() != nullptr && !frame_.is_sealed() && !rules_.may_lack_seal &&
        (choice_.needs_seal() || summary_.described)) {
        throw std::runtime_error{"the manifest has no seal, so the key cannot vouch for it; if it "
                                 "never had one and you trust it, use --update --seal"};
    }
}

void scanner::finish() {
    finished_ = true;
    if (reader_.problem() == record_reader::trouble::stray_nul && summary_.entries == 0) {
        return abandon(0, binary_file);
    }
    if (reader_.problem() != record_reader::trouble::none) {
        summary_.failed = true;
        summary_.abandoned = reader_.trouble_line() == 0 || summary_.entries == 0;
        return say(weight::error, reader_.trouble_line(), reader_.complaint("-z"));
    }
    for (const auto& [kind, doubt] : doubts_) {
        if (kind == line_kind::doubtful_comment ? seen_.has_names_first : !seen_.has_debian_rows) {
            reject_line(doubt.line, doubt.text);
        }
    }
    if (first_prose_line_ != 0 && seen_.is_sfv && seen_.has_names_first) {
        --summary_.malformed;
        reject_line(first_prose_line_, "in SFV it may be a damaged entry; a comment starts with ;");
    }
    if (rejected_ > most_lines_named && !rules_.names_every_line) {
        say(weight::error, 0,
            fmt::format("{} more such lines; --warn names them", rejected_ - most_lines_named));
    }
    if (armour_.where() == armour::place::after) {
        summary_.is_signed = true;
        say(weight::note, 0, "note: its PGP signature was not checked; use gpg --verify");
    } else if (armour_.where() != armour::place::unsigned_text) {
        summary_.failed = true;
        say(weight::error, 0, "the signed text is cut short: its signature does not end");
    }
    frame_.finish();
    summary_.is_verified = frame_.is_sealed() && choice_.key() != nullptr;
    if (frame_.is_sealed() && !summary_.is_verified) {
        say(weight::note, 0, "note: its seal was not verified; give --key-file");
    }
}

void scanner::say(weight kind, std::uint64_t line, std::string text) {
    ready_.emplace_back(diagnostic{kind, line, std::move(text)});
}

void scanner::skip_line(std::uint64_t number) {
    ++summary_.malformed;
    if (rules_.names_every_line) {
        say(weight::note, number, "improperly formatted " + choice_.first().tag + " checksum line");
    }
}

void scanner::reject_line(std::uint64_t number, std::string_view reason) {
    ++summary_.malformed;
    summary_.failed = true;
    if (++rejected_ <= most_lines_named || rules_.names_every_line) {
        say(weight::error, number,
            fmt::format("improperly formatted {}checksum line: {}",
                        choice_.is_free() ? "" : choice_.first().tag + " ", reason));
    }
}

void scanner::abandon(std::uint64_t line, std::string text) {
    summary_.failed = summary_.abandoned = finished_ = true;
    say(weight::error, line, std::move(text));
}

} // namespace sum
