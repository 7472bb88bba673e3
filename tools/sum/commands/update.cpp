#include "sum/commands/destination.hpp"
#include "sum/commands/survey.hpp"
#include "sum/manifest/writer.hpp"
#include "sum/tree/scope.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace sum {
namespace {

[[noreturn]] void refuse(const std::string& path, const std::string& reason) {
    throw std::runtime_error{about(path, "not updated: " + reason)};
}

loaded_manifest load_or_begin(const invocation& run, const output_file& destination,
                              judge& verdicts, head_start& meanwhile) {
    const std::string& path = run.given.update;
    if (!destination.had_content()) {
        return {.path = path, .choice = run.choice};
    }
    loaded_manifest old = load_manifest(run, path, &run.base, verdicts, &meanwhile);
    if (!verdicts.require_entries(path, old.scan) || !old.scan.passes(run.given.strict)) {
        refuse(path, "nothing was changed, because of the errors above");
    }
    if (old.scan.foreign > 0) {
        refuse(path, "its entries for other algorithms would be lost; use lanesum without -a");
    }
    if (old.scan.is_signed) {
        refuse(path, "its PGP signature would be lost");
    }
    if (old.scan.prose > old.scan.entries) {
        refuse(path, "most of its lines are not entries, and would be lost");
    }
    if (old.scan.described && !old.scan.described->methods.salt.empty() && !old.scan.is_verified) {
        refuse(path, "it is sealed; give --key-file");
    }
    return old;
}

// The methods of the new manifest: those of the old one, but salted if a key is new to it.
selection target_for(const invocation& run, const loaded_manifest& old) {
    if (old.scan.is_verified) {
        return old.choice;
    }
    if (run.choice.key() != nullptr) {
        return run.choice.for_new_manifest();
    }
    recipe kept{{}, old.choice.made_from().nonce};
    for (const method* how : old.usual_methods()) {
        kept.names.push_back(how->info.name);
    }
    return run.choice.adopting(kept);
}

// A file outside the directories to update is not looked at, unless it may have moved into them.
void find_origins_outside(listing& known, const listing& found, const root& base) {
    if (std::ranges::none_of(known.records, &record::is_set_aside)) {
        return;
    }
    std::unordered_set<std::string_view> new_digests;
    for (const record& each : found.records) {
        if (known.find(each.key()).empty()) {
            new_digests.insert(each.digest_bytes());
        }
    }
    os::file_info info;
    for (record& each : known.records) {
        each.is_set_aside = each.is_set_aside &&
                            !(new_digests.contains(each.digest_bytes()) &&
                              os::inspect(base.path_of(std::string{each.name}), info) == ENOENT);
    }
}

// What the differences amount to.
struct outlook {
    bool changes_entries = false;
    bool any_is_there = false;
    bool any_is_missing = false;

    void take(const difference& file) {
        changes_entries =
            changes_entries || (file.found != status::set_aside &&
                                (file.found != status::unchanged ||
                                 file.before.front().modified != file.after.front().modified ||
                                 file.before.front().size != file.after.front().size));
        any_is_missing = any_is_missing || file.found == status::missing;
        // Any empty file, such as the marker in a mount point, passes for one that has moved.
        any_is_there =
            any_is_there || (!file.before.empty() && !file.after.empty() &&
                             (file.found != status::moved || file.after.front().size != 0));
    }
};

void refuse_if_tree_is_absent(const options& given, const loaded_manifest& old,
                              const outlook& seen) {
    if (seen.any_is_there || !seen.any_is_missing) {
        return;
    }
    if (given.accept) {
        refuse(given.update,
               given.operands.empty()
                   ? "every recorded file is missing; is the disk mounted?"
                   : "every recorded file there is missing; is the disk mounted? To drop "
                     "them, update their parent");
    }
    if (!old.scan.described) {
        refuse(given.update, "none of its files is here, so it may not be a manifest of this tree");
    }
}

// Turns each difference into the entries that the new manifest has for that file.
class rewriting {
public:
    rewriting(const invocation& run, const selection& target, manifest_writer& manifest)
        : run_{run}, target_{target}, manifest_{manifest} {}

    void take(const difference& file) {
        const bool is_accepted =
            run_.given.accept && (file.found == status::changed || file.found == status::missing);
        const bool is_same = file.found == status::unchanged || file.found == status::moved;
        const bool can_stay = run_.choice.key() == nullptr ||
                              std::ranges::all_of(file.before, [&](const record& each) {
                                  return target_.accepts(*each.how);
                              });
        if (file.found == status::added || is_accepted || (is_same && !can_stay)) {
            return write_computed(file.after);
        }
        if (!can_stay) {
            refuse(run_.given.update, "the entry of " + shell_quoted(file.name()) +
                                          " cannot be sealed, since its file does not match it");
        }
        if (!file.before.empty()) {
            begin(is_same ? file.after.front() : file.before.front());
        }
        for (const record& each : file.before) {
            manifest_.add(*each.how, each.as_claim().value, name_);
        }
    }

private:
    void begin(const record& file) {
        name_ = file.key() == "-" ? "./-" : file.key(); // Or it would be standard input.
        manifest_.begin_file({file.as_claim().size, file.modified != record::unknown_time
                                                        ? std::optional{file.modified}
                                                        : std::nullopt});
    }

    void write_computed(const file_records& file) {
        if (file.empty()) {
            return;
        }
        begin(file.front());
        for (const method* how : target_.chosen()) {
            const auto computed = std::ranges::find(file, how, &record::how);
            if (computed == file.end() || computed->digest == nullptr) {
                refuse(run_.given.update,
                       shell_quoted(name_) + " has no checksum at that part size");
            }
            manifest_.add(*how, computed->as_claim().value, name_);
        }
    }

    const invocation& run_;
    const selection& target_;
    manifest_writer& manifest_;
    std::string_view name_;
};

void update(const invocation& run, judge& verdicts) {
    const std::string& path = run.given.update;
    tree where = tree_of(run);
    output_file destination{path};
    protect_other_roles(destination, path, run.given);
    head_start walking{run.given, where};
    loaded_manifest old = load_or_begin(run, destination, verdicts, walking);
    const selection target = target_for(run, old);
    if (!destination.had_content()) {
        destination.records(); // It fails now if it cannot be created.
    }

    where.drops_dot = true;
    old.shape(where);
    const scope walked{where};
    for (record& each : old.files.records) {
        each.is_set_aside = !walked.covers(each.key());
    }
    const description described{target.made_from(), where.follows_links, where.globs(),
                                walked.includes()};
    // Only a seal can vouch for stamps to someone who has a key.
    const bool trusts_stamps = run.choice.key() == nullptr || old.scan.is_verified;
    const listing found = survey(run, where, walking.finish(), old.files,
                                 {target.chosen(), true, trusts_stamps}, verdicts);
    find_origins_outside(old.files, found, run.base);

    const auto compare = [&](auto each) {
        diff(old.files, found, [&](difference file) {
            // It was looked for only in case it had moved here.
            if (file.found == status::missing && !walked.covers(file.before.front().key())) {
                file.found = status::set_aside;
            }
            each(file);
        });
    };
    const auto is_dropped = [&](const difference& file) {
        return run.given.drop_excluded && file.found == status::set_aside &&
               walked.contains(file.before.front().key());
    };
    outlook seen;
    std::uint64_t dropped = 0;
    compare([&](const difference& file) {
        report(run, file, verdicts);
        dropped += is_dropped(file) ? 1U : 0U;
        seen.take(file);
    });
    refuse_if_tree_is_absent(run.given, old, seen);
    if (seen.changes_entries || dropped != 0 || !run.given.strip_prefix.empty() ||
        !old.scan.described || first_line(*old.scan.described) != first_line(described)) {
        manifest_writer manifest{
            [&](std::string_view line, char end) { destination.records().put(line, end); },
            {.ends_in_nul = run.given.zero},
            target,
            described};
        rewriting entries{run, target, manifest};
        compare([&](const difference& file) {
            if (!is_dropped(file)) {
                entries.take(file);
            }
        });
        manifest.finish();
        destination.commit();
    }
    if (dropped != 0) {
        verdicts.words().remark(fmt::format("note: dropped {} excluded file{} from the manifest",
                                            dropped, dropped == 1 ? "" : "s"),
                                false);
    }
}

} // namespace

bool update_manifest(const invocation& run) {
    std::vector<status> tolerated{status::added, status::moved};
    if (run.given.accept) {
        tolerated.insert(tolerated.end(), {status::changed, status::missing});
    }
    judge verdicts = judge_of(run, true, std::move(tolerated));
    try {
        update(run, verdicts);
    } catch (const std::runtime_error& refusal) {
        verdicts.fail(refusal.what());
        return verdicts.abandon();
    }
    return verdicts.conclude();
}

} // namespace sum
