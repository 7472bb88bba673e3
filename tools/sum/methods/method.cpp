#include "sum/methods/method.hpp"

#include "sum/methods/parts.hpp"
#include "sum/methods/text.hpp"

#include <array>

namespace sum {
namespace {

using shows_count = part_scheme::count;

constexpr auto part_schemes = std::to_array<part_scheme>({
    {"s3-etag", "md5", false, shows_count::always, s3_plans},
    {"s3-sha1", "sha1", true, shows_count::mostly, s3_plans},
    {"s3-sha256", "sha256", true, shows_count::mostly, s3_plans},
    {"s3-crc32", "crc32", true, shows_count::mostly, s3_plans},
    {"s3-crc32c", "crc32c", true, shows_count::mostly, s3_plans},
    {"dropbox", "sha256", false, shows_count::never, dropbox_plans},
});

// Other programs write SHA-256, SHA2-256 or CRC-64/NVME.
std::string plainly_spelled(std::string name) {
    if (name.starts_with("sha2-")) {
        name.erase(3, 1);
    }
    const bool is_sha3 = name.starts_with("sha3-");
    std::erase_if(name, [&](char c) { return (c == '-' || c == '/' || c == '_') && !is_sha3; });
    return name;
}

// Every method that has one size and no key.
const std::vector<method_info>& guessable_methods() {
    static const std::vector<method_info> all = [] {
        std::vector<method_info> found;
        for (const std::string& name : listed_names()) {
            if (const auto info = find_method(name); info && info->sizes.key_size == 0) {
                found.push_back(*info);
            }
        }
        return found;
    }();
    return all;
}

} // namespace

std::optional<checksum> parse_checksum(std::string_view text, std::size_t size) {
    if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
        text = text.substr(1, text.size() - 2);
    }
    const std::size_t dash = text.find('-');
    const std::uint32_t parts = dash == std::string_view::npos
                                    ? 0
                                    : to_number<std::uint32_t>(text.substr(dash + 1)).value_or(0);
    text = text.substr(0, parts != 0 ? dash : text.size());

    std::optional<hashlanes::any_digest> digest;
    if (size == 0 || text.size() == 2 * size) {
        digest = hashlanes::any_digest::from_hex(text);
    }
    // Hex with one bad digit is damaged, even if that makes it good base64.
    if (!digest && text.size() % 4 == 0 &&
        (text.size() < 24 || std::ranges::count_if(text, is_hex_digit) + 1 < std::ssize(text))) {
        digest = hashlanes::any_digest::from_bytes(from_base64(text).value_or(""));
    }
    const bool fits = digest && (size == 0 || digest->bytes().size() == size);
    return fits ? std::optional{checksum{*digest, parts}} : std::nullopt;
}

std::optional<method_info> find_method(std::string_view name) {
    for (const std::string& spelling : {lower_case(name), plainly_spelled(lower_case(name))}) {
        const auto row = std::ranges::find(part_schemes, spelling, &part_scheme::name);
        const part_scheme* const scheme = row != part_schemes.end() ? &*row : nullptr;
        const auto sizes =
            hashlanes::any_algorithm::find(scheme != nullptr ? scheme->algorithm : spelling);
        // The tools take keys of one size. Multimixer's digests would also reveal its key.
        if (sizes && sizes->key_size <= 64 && !sizes->any_key_size) {
            return method_info{spelling, scheme, *sizes};
        }
    }
    return std::nullopt;
}

std::vector<std::string> listed_names() {
    std::vector<std::string> names;
    for (const std::string& name : hashlanes::any_algorithm::names()) {
        const std::string stem = name.substr(0, name.find('-'));
        if ((names.empty() || names.back() != stem) && find_method(name)) {
            names.push_back(stem);
        }
    }
    for (const part_scheme& each : part_schemes) {
        names.emplace_back(each.name);
    }
    return names;
}

std::vector<std::string_view> names_fitting(const checksum& value) {
    std::vector<std::string_view> names;
    for (const method_info& each : guessable_methods()) {
        if (each.sizes.digest_size == value.size() &&
            (value.parts != 0 ? each.has_count() : each.scheme == nullptr)) {
            names.emplace_back(each.name);
        }
    }
    return names;
}

method::method(const method_info& known, std::span<const std::byte> key,
               std::span<const std::byte> given_nonce, std::uint64_t given_part_size)
    : info{known}, tag{upper_case(known.name)},
      algorithm{known.scheme != nullptr ? known.scheme->algorithm : known.name,
                key.empty() ? std::span<const std::byte>{std::array<std::byte, 64>{}}.first(
                                  known.sizes.key_size)
                            : key},
      nonce{given_nonce.begin(), given_nonce.end()}, part_size{given_part_size} {
    nonce.resize(known.sizes.nonce_size);
    whole = {&algorithm, nonce};
}

void method::append(std::string& text, const checksum& value, bool in_base64) const {
    if (in_base64 || (info.scheme != nullptr && info.scheme->in_base64)) {
        text += to_base64(value.digest.bytes());
    } else {
        std::array<char, 128> digits;
        text += value.digest.to_hex(digits);
    }
    if (value.parts != 0) {
        text += "-" + std::to_string(value.parts);
    }
}

std::optional<checksum> method::parse(std::string_view text) const {
    const std::optional<checksum> value = parse_checksum(text, size());
    return value && (value->parts == 0 || info.has_count()) ? value : std::nullopt;
}

bool method::counts_agree(std::uint32_t expected, std::uint32_t actual) const {
    return expected == actual ||
           (expected == 0 && info.scheme != nullptr && info.scheme->shown == shows_count::mostly);
}

bool method::matches(const checksum& expected, const checksum& actual) const {
    return !actual.empty() && expected.digest == actual.digest &&
           counts_agree(expected.parts, actual.parts);
}

} // namespace sum
