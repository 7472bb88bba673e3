#include "sum/cli/choose_method.hpp"

#include "sum/cli/key_file.hpp"
#include "sum/errors.hpp"
#include "sum/text.hpp"

#include <fmt/format.h>

#include <charconv>

namespace sum {
namespace {

// Bytes, or a number with a binary suffix. As in aws-cli, "MB" is MiB too.
std::uint64_t parse_size(const std::string& text) {
    constexpr std::string_view prefixes = "kmgt";
    std::uint64_t size = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
    const std::string suffix = lower_case(end);
    const bool scaled = !suffix.empty() && prefixes.find(suffix[0]) != std::string_view::npos;
    const std::string unit = suffix.substr(scaled ? 1 : 0);
    const std::size_t shift = scaled ? 10 * (prefixes.find(suffix[0]) + 1) : 0;

    const auto refuse = [&](std::string_view why) {
        throw usage_error{fmt::format("invalid --part-size {}: {}", shell_quoted(text), why)};
    };
    if (error == std::errc::invalid_argument ||
        !(unit.empty() || unit == "b" || (scaled && unit == "ib"))) {
        refuse("write a whole number of bytes, or one such as 5M or 16MiB");
    }
    if (error != std::errc{} || size > (std::uint64_t{INT64_MAX} >> shift)) {
        refuse("it is too large");
    }
    if (size == 0) {
        refuse("it must not be zero");
    }
    return size << shift;
}

void refuse_unless(bool applies, bool used, std::string_view option, std::string_view name) {
    if (used && !applies) {
        throw usage_error{fmt::format("{} does not apply to {}", option, name)};
    }
}

std::vector<std::byte> parse_nonce(const std::string& text, std::size_t size) {
    const auto parsed = hashlanes::any_digest::from_hex(text);
    if (!parsed || parsed->bytes().size() != size) {
        throw usage_error{fmt::format("--nonce needs {} hex digits", 2 * size)};
    }
    return {parsed->bytes().begin(), parsed->bytes().end()};
}

} // namespace

selection choose_method(const tool& self, const options& given) {
    const std::string asked = lower_case(self.algorithm.empty() ? given.algorithm : self.algorithm);
    std::string name = asked.empty() ? "sha256" : asked;
    const bool is_cubehash = asked == "cubehash";
    const bool has_sizes = is_cubehash || asked == "highwayhash";
    std::string family = has_sizes ? asked + "-" : "";
    if (is_cubehash) {
        name += given.revision == 2 ? "-r2" : "-r3";
        family = given.revision != 0 ? name + "-" : family;
    }
    if (has_sizes) {
        name += "-" + std::to_string(given.bits != 0 ? given.bits : 256);
    }

    const std::optional<method_info> info = find_method(name);
    if (!info && has_sizes) {
        throw usage_error{
            fmt::format("invalid length {}: it must be {}", given.bits,
                        is_cubehash ? "a multiple of 8 from 8 to 512" : "64, 128 or 256")};
    }
    if (!info) {
        throw usage_error{asked.starts_with("multimixer")
                              ? "Multimixer has no tool, since its digests would reveal the key"
                              : "unknown algorithm " + shell_quoted(given.algorithm) +
                                    "; --list names them"};
    }
    const bool keyed = !given.key_file.empty();
    const bool reads_tags = asked.empty() && (given.check || !given.audit.empty() ||
                                              lower_case(trimmed(given.expect)).starts_with("s3-"));
    const bool is_s3 = info->style == scheme::s3_etag || info->style == scheme::s3_sha;
    refuse_unless(has_sizes, given.bits != 0, "--length", name);
    refuse_unless(is_cubehash, given.revision != 0, given.revision == 2 ? "-2" : "-3", name);
    refuse_unless(info->sizes.key_size != 0, keyed, "--key-file", name);
    refuse_unless(info->sizes.nonce_size != 0, !given.nonce.empty(), "--nonce", name);
    refuse_unless(is_s3 || reads_tags, !given.part_size.empty(), "--part-size", name);

    const std::uint64_t part_size = given.part_size.empty() ? 0 : parse_size(given.part_size);
    const std::vector<std::byte> nonce = given.nonce.empty()
                                             ? std::vector<std::byte>{}
                                             : parse_nonce(given.nonce, info->sizes.nonce_size);
    if (keyed) { // Then a manifest cannot choose its own strength.
        const key_file secret{given.key_file, info->sizes.key_size};
        return {method::named(name, secret.key(), nonce, part_size), selection::freedom::none, "",
                true};
    }
    selection::freedom allowed = selection::freedom::none;
    if (asked.empty()) {
        allowed = selection::freedom::algorithm;
    } else if (has_sizes && given.bits == 0) {
        allowed = selection::freedom::size;
    }
    return {method::named(name, {}, nonce, part_size), allowed, family};
}

} // namespace sum
