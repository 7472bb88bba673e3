#include "sum/cli/choose_method.hpp"

#include "sum/cli/key_file.hpp"
#include "sum/report/errors.hpp"
#include "sum/methods/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <functional>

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

// CubeHash and HighwayHash come in sizes, which -l, -2 and -3 choose among.
struct resolved {
    method_info info;
    std::string family; // How the names of its other sizes start, if a manifest may choose one.
};

resolved resolve(const std::string& asked, const options& given) {
    const bool is_cubehash = asked == "cubehash";
    const bool has_sizes = is_cubehash || asked == "highwayhash";
    std::string name = asked;
    std::string family = has_sizes ? asked + "-" : "";
    if (is_cubehash) {
        name += given.revision == 2 ? "-r2" : "-r3";
        family = given.revision != 0 ? name + "-" : family;
    }
    if (has_sizes) {
        name += "-" + std::to_string(given.bits != 0 ? given.bits : 256);
    }
    if (const std::optional<method_info> info = find_method(name)) {
        return {*info, given.bits == 0 ? family : ""};
    }
    if (has_sizes) {
        throw usage_error{
            fmt::format("invalid length {}: it must be {}", given.bits,
                        is_cubehash ? "a multiple of 8 from 8 to 512" : "64, 128 or 256")};
    }
    throw usage_error{asked.starts_with("multimixer")
                          ? "Multimixer has no tool, since its digests would reveal the key"
                          : "unknown algorithm " + shell_quoted(asked) + "; --list names them"};
}

} // namespace

selection choose_method(const tool& self, const options& given) {
    const std::string asked = lower_case(self.algorithm.empty() ? given.algorithm : self.algorithm);
    const std::vector<std::string_view> words =
        split(asked.empty() ? "sha256" : std::string_view{asked}, ',');
    recipe made{{}, lower_case(given.nonce)};
    std::vector<resolved> all;
    for (const std::string_view word : words) {
        const resolved next = resolve(std::string{trimmed(word)}, given);
        if (std::ranges::count(made.names, next.info.name) == 0) {
            made.names.push_back(next.info.name);
            all.push_back(next);
        }
    }

    const std::string shown = fmt::to_string(fmt::join(made.names, ","));
    const auto names = [&](std::string_view word) { return std::ranges::count(words, word) != 0; };
    const auto any = [&](auto test) { return std::ranges::any_of(all, test, &resolved::info); };
    const bool keyed = !given.key_file.empty();
    const bool is_mac = any([](const method_info& each) { return each.sizes.key_size != 0; });
    refuse_unless(names("cubehash") || names("highwayhash"), given.bits != 0, "--length", shown);
    refuse_unless(names("cubehash"), given.revision != 0, given.revision == 2 ? "-2" : "-3", shown);
    refuse_unless(!any(std::not_fn(takes_key)) && (!is_mac || all.size() == 1), keyed, "--key-file",
                  shown);
    refuse_unless(is_mac || (given.expect.empty() && !given.no_names), keyed, "--key-file",
                  "a digest of " + shown + " without a manifest");
    refuse_unless(any([](const method_info& each) { return each.sizes.nonce_size != 0; }),
                  !given.nonce.empty(), "--nonce", shown);
    refuse_unless(any(&method_info::has_count) || (asked.empty() && !given.writes()),
                  !given.part_size.empty(), "--part-size", shown);
    if (!given.nonce.empty() && (given.nonce.size() != 32 || !is_hex(given.nonce))) {
        throw usage_error{"--nonce needs 32 hex digits"};
    }

    selection::terms terms;
    terms.part_size = given.part_size.empty() ? 0 : parse_size(given.part_size);
    if (keyed) {
        terms.key = read_key_file(given.key_file, all[0].info.sizes.key_size,
                                  given.writes() || !given.update.empty());
    }
    if (asked.empty()) {
        terms.allowed = selection::freedom::algorithm;
    } else if (all.size() == 1 && !all[0].family.empty()) {
        terms.allowed = selection::freedom::size;
        terms.family = all[0].family;
    }
    return {std::move(made), std::move(terms)};
}

} // namespace sum
