#include "sum/file_list.hpp"
#include "sum/manifest/scanner.hpp"
#include "sum/modes/modes.hpp"
#include "sum/identity.hpp"
#include "sum/modes/remarks.hpp"
#include "sum/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <tuple>

namespace sum {
namespace {

enum class finding : std::uint8_t {
    missing,
    unchanged,
    changed,
    added,
    moved,
    unreadable,
    moved_away
};

std::string_view verdict_for(finding difference) {
    switch (difference) {
    case finding::missing:
        return "MISSING";
    case finding::added:
        return "NEW";
    case finding::moved:
        return "MOVED from ";
    case finding::unreadable:
        return "FAILED open or read";
    default:
        return "CHANGED";
    }
}

// A file of the manifest, or one that is new.
struct record {
    std::string name;
    const method* how = nullptr;
    checksum value;
    finding state = finding::missing;
    bool is_short = false;
    const record* origin = nullptr; // Of a file that moved.
};

// Of a file's entries, the highest speaks for it.
int precedence(const record& entry) {
    if (entry.state == finding::unchanged) {
        return entry.is_short ? 0 : 1;
    }
    return entry.state == finding::moved_away ? 3 : 2;
}

class audit {
public:
    explicit audit(invocation& run) : run_{run} {}

    bool run() {
        if (!load_manifest()) {
            return false;
        }
        hash_tree();
        match_moves();
        return report();
    }

private:
    static constexpr std::uint64_t unlisted = UINT64_MAX;

    bool load_manifest() {
        separator usual = separator::none;
        scanner manifest{run_.given.audit, run_.given, run_.choice, usual, run_.out};
        for (task entry; manifest.next(entry, true) == supply::ready;) {
            if (entry.action) {
                (*entry.action)();
            } else {
                listed_.push_back({std::move(entry.name), entry.how, entry.expected,
                                   finding::missing, entry.is_short});
            }
        }
        scan_ = manifest.summary();
        if (!std::ranges::is_sorted(listed_, {}, &record::name)) {
            std::ranges::sort(listed_, {}, &record::name);
        }
        return require_entries(run_.out, scan_);
    }

    // A file is hashed once for each entry that it has. A new one is hashed as the manifest's first
    // entry was, to see whether it moved.
    void hash_tree() {
        const method* const usual = std::ranges::find(listed_, false, &record::is_short)->how;
        file_list files{run_.given, run_.settings,
                        [this](const std::string& text) { complain(text); }};
        std::size_t index = 0;
        bool repeats = false;
        bool by_walk = false;
        const auto next = [&](task& made, bool may_wait) {
            if (repeats) {
                made.name = listed_[index].name;
                made.found_by_walk = by_walk;
            } else if (const supply got = files.next(made, may_wait);
                       got != supply::ready || made.action) {
                return got;
            } else if (!is_at(index, made.name) || (index > 0 && is_at(index - 1, made.name))) {
                const auto found = std::ranges::lower_bound(listed_, made.name, {}, &record::name);
                index = static_cast<std::size_t>(found - listed_.begin());
            }
            const bool is_listed = is_at(index, made.name);
            made.index = is_listed ? index : unlisted;
            made.how = is_listed ? listed_[index].how : usual;
            made.expected = is_listed ? listed_[index++].value : checksum{};
            repeats = is_listed && is_at(index, made.name);
            by_walk = made.found_by_walk;
            return supply::ready;
        };
        run_tasks({next, [this](const task& done) { take(done); }}, run_.settings, run_.out);

        // Operands that overlap list a file more than once.
        std::ranges::sort(added_, {}, &record::name);
        added_.erase(std::ranges::unique(added_, {}, &record::name).begin(), added_.end());
    }

    [[nodiscard]] bool is_at(std::size_t index, const std::string& name) const {
        return index < listed_.size() && listed_[index].name == name;
    }

    void take(const task& done) {
        const fault problem = done.result.problem;
        const bool unreadable = problem != fault::none && problem != fault::excluded;
        if (unreadable) {
            complain(done.complaint());
        }
        if (done.index == unlisted) {
            if (problem == fault::none) {
                added_.push_back({done.name, done.how, done.result.actual, finding::added});
            }
            return;
        }
        finding& state = listed_[done.index & SIZE_MAX].state;
        if (unreadable) {
            state = finding::unreadable;
        } else if (done.how->matches(done.expected, done.result.actual)) {
            state = finding::unchanged;
        } else {
            state = finding::changed;
            if (const auto remark = part_size_remark(done); remark && !is_silent()) {
                run_.out.message(*remark);
            }
        }
    }

    // Each missing file explains one new file with its content, both taken in the order of names.
    void match_moves() {
        const auto content = [](const record* each) {
            return std::tie(each->how, each->value.digest);
        };
        const auto content_then_name = [](const record* each) {
            return std::tie(each->how, each->value.digest, each->name);
        };
        std::vector<record*> missing = with_state(listed_, finding::missing);
        std::vector<record*> added = with_state(added_, finding::added);
        std::ranges::sort(missing, {}, content_then_name);
        std::ranges::sort(added, {}, content_then_name);
        auto source = missing.begin();
        for (record* target : added) {
            source = std::ranges::lower_bound(source, missing.end(), content(target), {}, content);
            if (source != missing.end() && content(*source) == content(target)) {
                target->state = finding::moved;
                target->origin = *source;
                (*source++)->state = finding::moved_away;
            }
        }
    }

    static std::vector<record*> with_state(std::deque<record>& records, finding wanted) {
        std::vector<record*> found;
        for (record& each : records) {
            if (each.state == wanted) {
                found.push_back(&each);
            }
        }
        return found;
    }

    // A file is reported once, however many entries it has.
    std::vector<const record*> findings(std::uint64_t& unchanged) {
        std::vector<const record*> all;
        for (auto first = listed_.begin(); first != listed_.end();) {
            const auto last = std::find_if(
                first, listed_.end(), [&](const record& each) { return each.name != first->name; });
            record& worst = *std::ranges::max_element(first, last, {}, precedence);
            // An entry for a weaker algorithm can fail a file, but does not vouch for it.
            if (worst.state == finding::unchanged && worst.is_short) {
                worst.state = finding::added;
            }
            unchanged += worst.state == finding::unchanged ? 1 : 0;
            if (worst.state != finding::unchanged && worst.state != finding::moved_away) {
                all.push_back(&worst);
            }
            first = last;
        }
        for (const record& each : added_) {
            all.push_back(&each);
        }
        std::ranges::sort(all, {}, &record::name);
        return all;
    }

    bool report() {
        std::array<std::uint64_t, static_cast<std::size_t>(finding::moved_away)> counts{};
        const auto count = [&](finding which) -> std::uint64_t& {
            return counts[static_cast<std::size_t>(which)];
        };
        const std::vector<const record*> differences = findings(count(finding::unchanged));
        if (!is_silent()) {
            for (const record* each : differences) {
                ++count(each->state);
                run_.out.result(result_line(each->name, verdict_for(each->state),
                                            each->origin != nullptr ? each->origin->name : ""));
            }
            warn_of_malformed_lines(run_.out, scan_);
        }
        if (!is_silent() && !(differences.empty() && run_.given.report == verbosity::quiet)) {
            run_.out.message(fmt::format("{} unchanged, {} changed, {} missing, {} new, {} moved",
                                         count(finding::unchanged), count(finding::changed),
                                         count(finding::missing), count(finding::added),
                                         count(finding::moved)));
        }
        return differences.empty() && !had_errors_ && scan_.passes(run_.given.strict);
    }

    void complain(const std::string& text) {
        run_.out.message(text);
        had_errors_ = true;
    }

    [[nodiscard]] bool is_silent() const { return run_.given.report == verbosity::status; }

    invocation& run_;
    scan_summary scan_;
    std::deque<record> listed_; // By name.
    std::deque<record> added_;
    bool had_errors_ = false;
};

} // namespace

bool audit_tree(invocation& run) {
    // It may lie in the tree, where -r left it out as the file that output went to.
    if (const auto manifest = identity_of(run.given.audit)) {
        run.settings.manifests.push_back(
            {*manifest, run.given.audit == "-" ? "" : os::without_links(run.given.audit)});
    }
    return audit{run}.run();
}

} // namespace sum
