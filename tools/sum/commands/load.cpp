#include "sum/commands/survey.hpp"

#include <algorithm>
#include <deque>

namespace sum {
namespace {

// The records whose names had to be repaired. They wait until all others are in, since a file that
// has an entry of its own is not the one that another entry means.
class repairs {
public:
    void add(const record& repaired, std::string_view as_listed) {
        waiting_.emplace_back(repaired, spellings_.keep(as_listed));
    }

    // `files` is sorted before and after.
    void move_into(listing& files) {
        if (waiting_.empty()) {
            return;
        }
        for (auto& [each, as_listed] : waiting_) {
            each.name = files.find(each.key()).empty() ? each.name : files.keep(as_listed);
        }
        for (; !waiting_.empty(); waiting_.pop_front()) {
            files.records.push_back(waiting_.front().first);
        }
        files.sort();
    }

private:
    std::deque<std::pair<record, std::string_view>> waiting_;
    listing spellings_;
};

} // namespace

std::vector<const method*> loaded_manifest::usual_methods() const {
    if (scan.described || files.records.empty()) {
        return choice.chosen();
    }
    std::vector<const method*> methods;
    const auto first = std::ranges::find_if(files.records, &record::vouches);
    for (const record& each : files.file_at(first)) {
        if (each.vouches && std::ranges::count(methods, each.how) == 0) {
            methods.push_back(each.how);
        }
    }
    return methods;
}

void loaded_manifest::shape(tree& where) const {
    if (const std::optional<own_file> itself = own_file_at(path)) {
        where.own_files.push_back(*itself);
    }
    walk_as_described(where, scan.described);
}

void loaded_manifest::account_for_excluded(judge& verdicts) const {
    if (std::ranges::none_of(files.records, &record::is_set_aside)) {
        return;
    }
    if (std::ranges::all_of(files.records, &record::is_set_aside)) {
        return verdicts.fail(about_line(path, 0, "no file was verified, since all are excluded"));
    }
    std::uint64_t count = 0;
    for (auto file = files.file_at(files.records.begin()); !file.empty();
         file = files.file_at(file.end())) {
        count += file.front().is_set_aside ? 1U : 0U;
    }
    verdicts.words().remark(about_line(path, 0,
                                       "note: passed over " + std::to_string(count) +
                                           (count == 1 ? " excluded file" : " excluded files")),
                            false);
}

loaded_manifest load_manifest(const invocation& run, const std::string& path, const root* base,
                              judge& verdicts, head_start* meanwhile) {
    constexpr std::uint64_t worth_a_thread = 1000; // Entries.
    scan_rules rules = scan_rules_of(run);
    rules.may_lack_seal = run.given.seal;
    scanner manifest{path, run.choice, rules};
    loaded_manifest loaded{.path = path, .choice = run.choice};
    const std::string& prefix = run.given.strip_prefix;
    bool has_stray_name = false;
    repairs repaired;
    for (scanner::item item; manifest.next(item, true) == supply::ready;) {
        const entry* const listed = std::get_if<entry>(&item);
        if (listed == nullptr) {
            verdicts.take(path, std::get<diagnostic>(item));
            continue;
        }
        if (meanwhile != nullptr && manifest.summary().entries >= worth_a_thread) {
            std::exchange(meanwhile, nullptr)->begin(manifest.summary().described);
        }
        const std::optional<std::string> name = base != nullptr
                                                    ? base->resolve(listed->name, prefix)
                                                    : resolve_blindly(listed->name, prefix);
        if (!name) {
            if (!std::exchange(has_stray_name, true)) {
                verdicts.fail(
                    about_line(path, listed->claims[0].line, leads_out_of_root(listed->name)));
            }
            continue;
        }
        if (!loaded.first_claim) {
            loaded.first_claim = listed->claims[0];
        }
        const std::string_view kept = loaded.files.keep(*name);
        const std::string_view as_listed = without_prefix(listed->name, prefix);
        for (const claim& each : listed->claims) {
            const record made{kept,
                              each.how,
                              loaded.files.keep(each.value),
                              each.size.value_or(record::unknown_size),
                              listed->modified.value_or(record::unknown_time),
                              each.value.parts,
                              each.vouches};
            as_listed == kept ? loaded.files.records.push_back(made)
                              : repaired.add(made, as_listed);
        }
    }
    loaded.scan = manifest.summary();
    loaded.scan.failed = loaded.scan.failed || has_stray_name;
    loaded.scan.abandoned = loaded.scan.abandoned || has_stray_name;
    if (loaded.scan.described && !loaded.scan.abandoned) {
        loaded.choice = run.choice.adopting(loaded.scan.described->methods);
        for (std::string& each : loaded.scan.described->includes) {
            each = base != nullptr ? std::string{without_prefix(each, prefix)}
                                   : resolve_blindly(each, prefix);
        }
    }
    loaded.files.sort();
    repaired.move_into(loaded.files);
    return loaded;
}

tree tree_of(const invocation& run) {
    const std::string manifest = run.given.audit + run.given.update;
    if (os::is_directory(manifest)) {
        throw usage_error{about(
            manifest, "this is a directory; name the manifest first, and then the directories")};
    }
    std::vector<std::string> operands;
    for (const std::string& each : run.given.operands) {
        if (run.base.is_left_by(each)) { // No later run would take the names of its files.
            throw usage_error{about(each,
                                    "this counts as outside the directory of -C; name it by a "
                                    "relative path that stays inside")};
        }
        operands.push_back(os::in_generic_form(each));
    }
    const bool is_whole = operands.empty();
    return {.base = run.base,
            .operands = is_whole ? std::vector<std::string>{"."} : std::move(operands),
            .excludes = run.excludes,
            .follows_links = run.given.follow_links,
            .drops_dot = is_whole};
}

void report(const invocation& run, const difference& file, judge& verdicts,
            const loaded_manifest* source) {
    const claim* const basis =
        source != nullptr && source->first_claim ? &*source->first_claim : nullptr;
    if (file.found != status::set_aside && !(run.given.ignore_new && file.is_new())) {
        // The two sides of --diff may spell a name differently.
        const auto shown = [&](std::string_view name) {
            return run.given.diff && name != "./" ? without_dot(name) : name;
        };
        verdicts.take(file.found, without_slash(shown(file.name())), basis,
                      file.found == status::moved ? shown(file.before.front().name) : "");
    }
}

} // namespace sum
