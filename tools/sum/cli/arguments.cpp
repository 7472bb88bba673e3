// CLI11 converts and stores the values. It would rewrite operands such as "[a,b]", and it knows no
// abbreviations, so the arguments are first cut up by GNU's rules and it sees only "--name=value".

#include "sum/cli/arguments.hpp"

#include "sum/cli/option_table.hpp"
#include "sum/report/errors.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace sum {
namespace {

struct use {
    const option* which;
    std::string_view value;
};

std::string long_form(const option& which) { return "--" + std::string{which.name}; }

class splitter {
public:
    splitter(const std::vector<option>& known, std::span<const std::string_view> arguments)
        : known_{known}, rest_{arguments} {}

    std::vector<use> split(std::vector<std::string>& operands) {
        const bool posix = std::getenv("POSIXLY_CORRECT") != nullptr; // NOLINT(*-mt-unsafe)
        operands.reserve(rest_.size());
        for (bool options_ended = false; !rest_.empty() && !answered_at_once();) {
            const std::string_view word = take();
            if (options_ended || word.size() < 2 || word[0] != '-') {
                operands.emplace_back(word);
                options_ended = options_ended || posix;
            } else if (word == "--") {
                options_ended = true;
            } else if (word[1] == '-') {
                take_long(word.substr(2));
            } else {
                take_cluster(word.substr(1));
            }
        }
        // "-check" is a cluster with h in it, and must not succeed without checking.
        if (asks_for_help_ && short_options_ > 1) {
            throw usage_error{"-h goes with no other short option; a long option starts with --"};
        }
        return uses_;
    }

private:
    std::string_view take() {
        const std::string_view word = rest_.front();
        rest_ = rest_.subspan(1);
        return word;
    }

    [[nodiscard]] bool answered_at_once() const {
        return !uses_.empty() && !asks_for_help_ &&
               (uses_.back().which->name == "help" || uses_.back().which->name == "version");
    }

    [[nodiscard]] const option& find_long(std::string_view name) const {
        std::vector<const option*> matches;
        for (const option& each : known_) {
            if (each.name == name) {
                return each;
            }
            if (each.name.starts_with(name) && !each.help.empty()) {
                matches.push_back(&each);
            }
        }
        const auto is_ours_alone = [](const option* each) { return !is_gnu_option(*each); };
        if (!std::ranges::all_of(matches, is_ours_alone)) {
            std::erase_if(matches, is_ours_alone);
        }
        std::string possibilities;
        for (const option* each : matches) {
            possibilities += " '" + long_form(*each) + "'";
        }
        const std::string given = "'--" + std::string{name} + "'";
        if (matches.size() != 1) {
            throw usage_error{matches.empty()
                                  ? "unrecognized option " + given
                                  : "option " + given +
                                        " is ambiguous; possibilities:" + possibilities};
        }
        return *matches[0];
    }

    void take_long(std::string_view word) {
        const std::size_t equals = word.find('=');
        const option& which = find_long(word.substr(0, equals));
        if (equals == std::string_view::npos) {
            add(which, std::nullopt);
        } else if (which.value.empty()) {
            throw usage_error{"option '" + long_form(which) + "' doesn't allow an argument"};
        } else {
            add(which, word.substr(equals + 1));
        }
    }

    void take_cluster(std::string_view letters) {
        while (!letters.empty() && !(asks_for_help_ && short_options_ > 1)) {
            const auto which = std::ranges::find(known_, letters[0], &option::letter);
            asks_for_help_ = asks_for_help_ || letters[0] == 'h';
            ++short_options_;
            if (which == known_.end()) {
                throw usage_error{"invalid option -- '" + std::string{letters[0]} + "'"};
            }
            letters.remove_prefix(1);
            const bool rest_is_value = !which->value.empty() && !letters.empty();
            add(*which, rest_is_value ? std::optional{std::exchange(letters, {})} : std::nullopt);
        }
    }

    void add(const option& which, std::optional<std::string_view> attached) {
        if (which.value.empty()) {
            return uses_.push_back({&which, {}});
        }
        if (!attached && rest_.empty()) {
            throw usage_error{"option '" + long_form(which) + "' requires an argument"};
        }
        // An unset shell variable must not turn a check off, or a key into none.
        const std::string_view value = attached ? *attached : take();
        if (value.empty()) {
            throw usage_error{"option '" + long_form(which) + "' has an empty value"};
        }
        uses_.push_back({&which, value});
    }

    const std::vector<option>& known_;
    std::span<const std::string_view> rest_;
    std::vector<use> uses_;
    std::size_t short_options_ = 0;
    bool asks_for_help_ = false; // By -h.
};

// One at a time, since their order matters.
void apply(const use& each, options& given) {
    const option& which = *each.which;
    if (const auto* const flag = std::get_if<bool options::*>(&which.target)) {
        given.** flag = true;
        return;
    }
    if (const auto* const set = std::get_if<option::setter>(&which.target)) {
        return (*set)(given);
    }
    if (const auto* const list = std::get_if<std::vector<std::string> options::*>(&which.target)) {
        (given.**list).emplace_back(each.value);
        return;
    }
    CLI::App parser;
    if (const auto* const text = std::get_if<std::string options::*>(&which.target)) {
        if (!(given.**text).empty() && given.**text != each.value) {
            throw usage_error{"option '" + long_form(which) + "' is given twice"};
        }
        parser.add_option(long_form(which), given.**text);
    } else {
        parser.add_option(long_form(which), given.*std::get<unsigned options::*>(which.target))
            ->check([](const std::string& number) { // It would read 0100 as octal.
                const bool plain = !number.starts_with('0') &&
                                   number.find_first_not_of("0123456789") == std::string::npos;
                return plain ? "" : "the value must be a decimal number, and must not start with 0";
            })
            ->check(CLI::Range(1, 1024));
    }
    try {
        parser.parse(std::vector{long_form(which) + "=" + std::string{each.value}});
    } catch (const CLI::Error& error) {
        throw usage_error{error.what()};
    }
}

void refuse_if(bool conflict, const std::string& message) {
    if (conflict) {
        throw usage_error{message};
    }
}

// GNU's own come first, in GNU's order.
void refuse_conflicts(const options& given) {
    const bool verifies = !given.writes();
    const auto only_verifying = [&](bool used, const std::string& name) {
        refuse_if(used && !verifies,
                  "the --" + name + " option is meaningful only when verifying checksums");
    };
    const auto not_verifying = [&](bool used, const std::string& name) {
        refuse_if(used && verifies,
                  "the --" + name + " option is meaningless when verifying checksums");
    };

    refuse_if(given.tag && given.mode == marker::text, "--tag does not support --text mode");
    not_verifying(given.tag, "tag");
    refuse_if(verifies && given.mode != marker::unset,
              "the --binary and --text options are meaningless when verifying checksums");
    only_verifying(given.ignore_missing, "ignore-missing");
    only_verifying(given.report == verbosity::status, "status");
    only_verifying(given.report == verbosity::warn, "warn");
    only_verifying(given.report == verbosity::quiet, "quiet");
    only_verifying(given.strict, "strict");

    const std::array commands{given.check, !given.expect.empty(), !given.audit.empty(),
                              !given.update.empty(), given.diff};
    refuse_if(std::ranges::count(commands, true) > 1,
              "choose one of --check, --expect, --audit, --update and --diff");
    not_verifying(given.no_names, "no-names");
    not_verifying(given.base64, "base64");
    not_verifying(!given.output.empty(), "output");
    not_verifying(given.recursive && !given.compares(), "recursive");
    not_verifying(!given.file_list().empty(),
                  given.files_from.empty() ? "files0-from" : "files-from");
    only_verifying(given.json, "json");

    const auto goes_with = [](bool used, std::string_view name, bool fits,
                              std::string_view others) {
        refuse_if(used && !fits,
                  std::string{name} + " goes with " + std::string{others} + " alone");
    };
    const bool walks = given.recursive || given.compares();
    constexpr std::string_view walkers = "-r, --audit, --update and --diff";
    goes_with(given.ignore_missing, "--ignore-missing", given.check, "--check");
    goes_with(given.seal, "--seal", !given.update.empty() && !given.key_file.empty(),
              "--update and --key-file");
    goes_with(given.accept, "--accept", !given.update.empty(), "--update");
    goes_with(given.drop_excluded, "--drop-excluded", !given.update.empty(), "--update");
    goes_with(given.ignore_new, "--ignore-new", given.compares() && given.update.empty(),
              "--audit and --diff");
    goes_with(!given.strip_prefix.empty(), "--strip-prefix", given.reads_manifests(),
              "commands that read a manifest");
    goes_with(given.follow_links, "-L", walks, walkers);
    goes_with(!given.exclude.empty() || !given.exclude_from.empty(), "--exclude", walks, walkers);
    refuse_if(given.no_names && given.tag, "--no-names does not go with --tag");
    refuse_if(!given.files_from.empty() && !given.files0_from.empty(),
              "choose one of --files-from and --files0-from");
    refuse_if(!given.expect.empty() && given.operands.size() > 1, "--expect checks one file");
    refuse_if(given.diff && given.operands.size() != 2, "--diff takes two operands, OLD and NEW");
    refuse_if(given.diff && !given.directory.empty(),
              "-C does not go with --diff, whose trees are operands");
    refuse_if(!given.update.empty() && std::ranges::count(given.operands, "-") != 0,
              "--update cannot record standard input");
}

} // namespace

options parse_arguments(const tool& self, std::span<const std::string_view> arguments) {
    const std::vector<option> known = options_of(self);
    options given;
    for (const use& each : splitter{known, arguments}.split(given.operands)) {
        apply(each, given);
    }
    if (!given.help && !given.version) {
        refuse_conflicts(given);
    }
    return given;
}

} // namespace sum
