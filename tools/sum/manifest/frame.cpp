#include "sum/manifest/frame.hpp"

#include "sum/manifest/records.hpp"
#include "sum/methods/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

namespace sum {
namespace {

constexpr std::string_view opening = "# hashlanes manifest ";
constexpr std::string_view closing = "# end of hashlanes manifest";
constexpr std::uint64_t format_version = 1;
constexpr std::int64_t billion = 1'000'000'000;

std::string percent_encoded(std::string_view text) {
    std::string coded;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        coded +=
            byte <= ' ' || byte >= 0x7f || c == '%' ? fmt::format("%{:02X}", byte) : std::string{c};
    }
    return coded;
}

[[noreturn]] void refuse_first_line() { throw std::runtime_error{"its first line is damaged"}; }

std::string percent_decoded(std::string_view coded) {
    std::string text;
    for (std::size_t sign = 0; (sign = coded.find('%')) != std::string_view::npos;) {
        const auto byte = to_number<unsigned char>(coded.substr(sign + 1, 2), 16);
        if (!byte || coded.size() < sign + 3) {
            refuse_first_line();
        }
        text.append(coded.substr(0, sign)) += static_cast<char>(*byte);
        coded.remove_prefix(sign + 3);
    }
    return text.append(coded);
}

description parse_first_line(std::string_view line) {
    const std::vector<std::string_view> words = split(line.substr(opening.size()), ' ');
    const std::uint64_t number = to_number(words[0]).value_or(0);
    if (number > format_version) {
        throw std::runtime_error{fmt::format(
            "it is in format version {}, and this hashlanes reads version {}; use a later one",
            number, format_version)};
    }
    description described;
    for (const std::string_view word : std::span{words}.subspan(1)) {
        const std::string field = lower_case(word.substr(0, word.find('=')));
        const std::string_view value = word.substr(std::min(field.size() + 1, word.size()));
        if (field == "algorithm") {
            const std::vector<std::string_view> tags = split(value, ',');
            described.methods.names.assign(tags.begin(), tags.end());
        } else if ((field == "salt" || field == "nonce") && value.size() == 32 && is_hex(value)) {
            (field == "salt" ? described.methods.salt : described.methods.nonce) =
                lower_case(value);
        } else if (field == "links" && value == "follow") {
            described.follows_links = true;
        } else if ((field == "exclude" || field == "include") && !value.empty()) {
            (field == "exclude" ? described.excludes : described.includes)
                .push_back(percent_decoded(value));
        } else {
            refuse_first_line();
        }
    }
    if (number != format_version || described.methods.names.empty()) {
        refuse_first_line();
    }
    return described;
}

// Seconds since 1970 with nine decimals, which count on from the second also if it is negative.
std::optional<hashlanes::file_time> parse_time(std::string_view text) {
    const std::size_t point = text.size() - std::min<std::size_t>(text.size(), 10);
    const auto seconds = to_number<std::int64_t>(text.substr(0, point));
    const auto fraction =
        seconds && text[point] == '.' ? to_number(text.substr(point + 1)) : std::nullopt;
    if (!seconds || !fraction) {
        return std::nullopt;
    }
    return hashlanes::file_time{std::chrono::nanoseconds{
        static_cast<std::int64_t>(static_cast<std::uint64_t>(*seconds) * billion + *fraction)}};
}

std::optional<stamp> parse_stamp(std::string_view line) {
    const std::string_view size = first_word(line.substr(2));
    const std::string_view time = line.substr(std::min(size.size() + 3, line.size()));
    const stamp parsed{to_number(size), parse_time(time)};
    return (parsed.size || size == "-") && (parsed.modified || time == "-") ? std::optional{parsed}
                                                                            : std::nullopt;
}

} // namespace

bool is_first_line(std::string_view line) {
    return line.starts_with(opening) && line.size() > opening.size() &&
           is_digit(line[opening.size()]);
}

std::string first_line(const description& described) {
    const recipe& methods = described.methods;
    std::string line = fmt::format("{}{} algorithm={}", opening, format_version,
                                   upper_case(fmt::to_string(fmt::join(methods.names, ","))));
    line += methods.salt.empty() ? "" : " salt=" + methods.salt;
    line += methods.nonce.empty() ? "" : " nonce=" + methods.nonce;
    line += described.follows_links ? " links=follow" : "";
    for (const std::string& glob : described.excludes) {
        line += " exclude=" + percent_encoded(glob);
    }
    for (const std::string& path : described.includes) {
        line += " include=" + percent_encoded(path);
    }
    if (line.size() > record_reader::longest_record / 4) { // It must fit as UTF-16 too.
        throw std::runtime_error{
            "a manifest can record only 256 KiB of excludes, and of operands that they match"};
    }
    return line;
}

std::string stamp_line(const stamp& file) {
    if (!file.size || !file.modified) {
        return file.size ? fmt::format("# {} -", *file.size) : "# - -";
    }
    const std::int64_t count = file.modified->time_since_epoch().count();
    const std::int64_t rest = count % billion;
    return fmt::format("# {} {}.{:09}", *file.size, count / billion - (rest < 0 ? 1 : 0),
                       rest + (rest < 0 ? billion : 0));
}

seal::seal(const secret* key) {
    if (key != nullptr) {
        mac_.emplace(*key, "hashlanes seal");
    }
}

void seal::add(std::string_view record) {
    if (mac_) {
        mac_->add(record);
    }
}

std::string seal::last_line() const {
    return std::string{closing} + (mac_ ? " seal=" + mac_->finalize().hex() : "");
}

frame::line_role frame::step(std::string_view record, std::uint64_t number) {
    if (seal_ && !is_open_) {
        throw std::runtime_error{"the seal does not cover this line, which was added after it"};
    }
    if (seal_ && !record.starts_with(closing)) {
        seal_->add(record);
    }
    const std::string_view line = record.starts_with("# ") || record.starts_with(utf8_bom)
                                      ? trimmed(without_bom(record))
                                      : "";
    if (is_first_line(line)) {
        finish();
        described_ = parse_first_line(line);
        if (is_sealed() && key_ != nullptr) {
            if (number != 1) {
                throw std::runtime_error{"the seal does not cover the lines before this one"};
            }
            seal_.emplace(key_).add(record);
        }
        is_open_ = true;
        return line_role::first;
    }
    if (line.starts_with(closing)) {
        if (!std::exchange(is_open_, false)) {
            throw std::runtime_error{"this is the last line of a manifest whose first is missing"};
        }
        // Digests compare in constant time, and text does not.
        const auto disguised = [](std::string_view text) {
            return hash(hashlanes::sha256{}, text);
        };
        if (seal_ && disguised(record) != disguised(seal_->last_line())) {
            throw std::runtime_error{
                "the seal does not match: the manifest was altered, or the key is another"};
        }
        return line_role::last;
    }
    if (!is_open_ || !line.starts_with("# ")) {
        return line_role::other;
    }
    if (const std::optional<stamp> parsed = parse_stamp(line)) {
        stamp_ = *parsed;
        return line_role::stamp;
    }
    // It may have swallowed the entry after it.
    const std::vector<std::string_view> words = split(line, ' ');
    if (words.size() > 3 && (to_number(words[1]) || words[1] == "-") &&
        (words[2].starts_with('-') || words[2].find('.') != std::string_view::npos)) {
        throw std::runtime_error{"the size and time on this line are damaged"};
    }
    return line_role::other;
}

void frame::finish() const {
    if (is_open_) {
        throw std::runtime_error{"the manifest is cut short: its last line is missing"};
    }
}

} // namespace sum
