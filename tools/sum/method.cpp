#include "sum/method.hpp"

#include "sum/text.hpp"

#include <array>
#include <charconv>

namespace sum {
namespace {

struct part_method {
    std::string_view name;
    std::string_view algorithm;
    scheme style;
};

constexpr std::array<part_method, 4> part_methods{{
    {"s3-etag", "md5", scheme::s3_etag},
    {"s3-sha1", "sha1", scheme::s3_sha},
    {"s3-sha256", "sha256", scheme::s3_sha},
    {"dropbox", "sha256", scheme::dropbox},
}};

// Removes S3's quotes and "-N" from `text`, and gives N, or 0 if there is none.
std::optional<std::uint32_t> take_part_count(std::string_view& text) {
    if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
        text = text.substr(1, text.size() - 2);
    }
    const std::size_t dash = text.find('-');
    if (dash == std::string_view::npos) {
        return 0;
    }
    const char* const end = std::to_address(text.end());
    std::uint32_t parts = 0;
    const bool is_number = std::from_chars(&text[dash] + 1, end, parts).ptr == end;
    text = text.substr(0, dash);
    return is_number && parts > 0 ? std::optional{parts} : std::nullopt;
}

} // namespace

std::optional<method_info> find_method(std::string_view name) {
    part_method found{name, name, scheme::whole};
    for (const part_method& known : part_methods) {
        found = known.name == name ? known : found;
    }
    const auto sizes = hashlanes::any_algorithm::find(found.algorithm);
    // Multimixer has no tool, since its printed digests would reveal the key.
    if (!sizes || sizes->key_size == hashlanes::algorithm_info::as_long_as_the_message) {
        return std::nullopt;
    }
    return method_info{std::string{found.algorithm}, found.style, *sizes};
}

method method::named(std::string_view name, std::span<const std::byte> key,
                     std::span<const std::byte> nonce, std::uint64_t part_size) {
    const method_info info = find_method(name).value(); // NOLINT(*-unchecked-optional-access)
    const std::vector<std::byte> zero_key(info.sizes.key_size);
    method result{upper_case(name),
                  {info.algorithm, key.empty() ? std::span{zero_key} : key},
                  {nonce.begin(), nonce.end()},
                  info.style,
                  part_size};
    result.nonce.resize(info.sizes.nonce_size);
    result.lanes = hashlanes::chosen_kernels(result.algorithm).lanes;
    return result;
}

std::string method::format(const checksum& value) const {
    std::string text =
        style == scheme::s3_sha ? to_base64(value.digest.bytes()) : value.digest.hex();
    if (value.parts != 0) {
        text += "-" + std::to_string(value.parts);
    }
    return text;
}

std::optional<checksum> method::parse(std::string_view text, bool allow_base64) const {
    const bool is_s3 = style == scheme::s3_etag || style == scheme::s3_sha;
    const std::optional<std::uint32_t> parts = is_s3 ? take_part_count(text) : 0;
    std::optional<hashlanes::any_digest> digest;
    if (text.size() == 2 * algorithm.digest_size()) {
        digest = hashlanes::any_digest::from_hex(text);
    }
    if (!digest && (allow_base64 || style == scheme::s3_sha)) {
        const std::string bytes = from_base64(text).value_or("");
        if (bytes.size() == algorithm.digest_size()) {
            digest = hashlanes::any_digest::from_bytes(bytes);
        }
    }
    return digest && parts ? std::optional{checksum{*digest, *parts}} : std::nullopt;
}

bool method::matches(const checksum& expected, const checksum& actual) const {
    // One of S3's calls leaves the count off a composite SHA.
    const bool count_omitted = style == scheme::s3_sha && expected.parts == 0;
    return !actual.empty() && expected.digest == actual.digest &&
           (count_omitted || expected.parts == actual.parts);
}

} // namespace sum
