#include "sum/manifest/standing.hpp"

#include "sum/methods/text.hpp"

#include <array>

namespace sum {
namespace {

// How the tags of algorithms that we lack begin. Any other unknown tag may be a damaged one.
constexpr auto foreign_tags = std::to_array<std::string_view>(
    {"aich",   "blake",  "btih",    "ed2k",     "edon-r",    "gost",     "has-160",
     "md2",    "md4",    "ripemd",  "rmd160",   "sha-224",   "sha2-224", "sha2-512/",
     "sha224", "sha3-",  "sha512/", "sha512-2", "sha512t",   "shake",    "skein",
     "sm3",    "snefru", "tiger",   "tth",      "whirlpool", "xxh"});
constexpr std::size_t sha224_size = 28;

bool is_one_edit_from(std::string_view damaged_tag, std::string_view tag) {
    const auto same =
        static_cast<std::size_t>(std::ranges::mismatch(damaged_tag, tag).in2 - tag.begin());
    const std::string_view rest = tag.substr(std::min(same + 1, tag.size()));
    return damaged_tag.ends_with(rest) && damaged_tag.size() - same - rest.size() <= 1;
}

// `how` is null for an algorithm that we lack.
parsed_line standing_of(const method* how, std::string_view tag, const checksum& value,
                        const selection& choice, bool is_tagged) {
    const auto as_entry = [&](bool vouches) {
        parsed_line parsed{line_kind::entry};
        parsed.listed.claims.push_back({how, value, 0, {}, vouches, is_tagged});
        return parsed;
    };
    if (how != nullptr && choice.accepts(*how)) {
        return as_entry(true);
    }
    if (choice.key() != nullptr) {
        return damaged("with a key, every entry must be for that algorithm");
    }
    if (choice.is_free()) {
        return damaged("it is for " + upper_case(tag) + ", which hashlanes does not have");
    }
    const bool may_be_ours = std::ranges::any_of(choice.chosen(), [&](const method* ours) {
        return is_tagged ? is_one_edit_from(upper_case(tag), ours->tag)
                         : value.size() <= ours->size();
    });
    if (!may_be_ours) {
        return {line_kind::foreign};
    }
    return how != nullptr ? as_entry(false)
                          : damaged("it may be for " + upper_case(tag) + ", or damaged");
}

} // namespace

parsed_line tagged_claim(std::string_view tag, std::string_view digest, const selection& choice) {
    if (const method* const how = choice.for_tag(tag)) {
        const std::optional<checksum> value = how->parse(digest);
        return value ? standing_of(how, tag, *value, choice, true)
                     : damaged("the digest has a wrong length or a bad character");
    }
    const std::string name = lower_case(tag);
    const bool is_known =
        std::ranges::any_of(foreign_tags, [&](auto start) { return name.starts_with(start); });
    const bool has_digest = digest.size() >= 8 && std::ranges::all_of(digest, [](char c) {
                                return is_base64_digit(c) || c == '=';
                            });
    return is_known && has_digest ? standing_of(nullptr, tag, {}, choice, true)
                                  : damaged("no algorithm that is known has the tag " +
                                            std::string{tag.substr(0, 32)});
}

std::optional<parsed_line> untagged_claim(std::string_view word, const selection& choice,
                                          bool is_marked) {
    for (const method* how : choice.chosen()) {
        if (const std::optional<checksum> value = how->parse(word)) {
            return standing_of(how, how->tag, *value, choice, false);
        }
    }
    if (word.size() < (is_marked ? 8 : 16)) {
        return std::nullopt;
    }
    const std::optional<checksum> value = parse_checksum(word);
    const std::vector<const method*> fitting =
        value ? choice.fitting(*value) : std::vector<const method*>{};
    if (fitting.size() > 1) {
        return damaged(ambiguity_among(fitting));
    }
    if (value && !fitting.empty()) {
        return standing_of(fitting[0], fitting[0]->tag, *value, choice, false);
    }
    if (value && value->size() == sha224_size && is_hex(word)) {
        return standing_of(nullptr, "SHA224", *value, choice, false);
    }
    return is_hex(word) && word.size() >= 16
               ? std::optional{damaged("the digest has a wrong length")}
               : std::nullopt;
}

std::string ambiguity_among(const std::vector<const method*>& fitting) {
    std::string text = "the digest could be of " + fitting[0]->tag;
    for (const method* each : std::span{fitting}.subspan(1)) {
        text += " or " + each->tag;
    }
    return text + "; name the algorithm with -a";
}

} // namespace sum
