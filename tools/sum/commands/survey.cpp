#include "sum/commands/survey.hpp"

#include "sum/methods/answers.hpp"

#include <algorithm>
#include <set>

namespace sum {
namespace {

// Hashes the files of a tree, and then, if it is given any, the new ones again to find moves.
class surveying : public tree_feed {
public:
    surveying(const invocation& asked, const tree& where, inputs& source, const listing& known,
              const survey_terms& terms, judge& verdicts, listing& found)
        : tree_feed{asked, where, source}, where_{where}, known_{known}, terms_{terms},
          verdicts_{verdicts}, found_{found} {
        for (const method* how : terms.for_new_files) {
            for_new_files_.push_back({how});
        }
    }

    // In place of the walk: asks about `files` again, with `probes` as further questions.
    void revisit(std::vector<std::string_view> files, const std::vector<claim>& probes) {
        revisited_ = std::move(files);
        for_new_files_.insert(for_new_files_.end(), probes.begin(), probes.end());
    }

private:
    struct visit {
        std::string name;
        bool is_walked;
        file_records known;
        std::vector<claim> claims{}; // Of a known file.
        std::optional<hashlanes::file_stamp> trusted{};
    };

    supply step(bool may_wait) override {
        found_file file;
        if (revisited_) {
            if (next_revisited_ == revisited_->size()) {
                return supply::exhausted;
            }
            file.name = (*revisited_)[next_revisited_++];
            file.name.insert(0, file.name == "-" ? "./" : "");
        } else if (const supply got = files().next(file, may_wait); got != supply::ready) {
            return got;
        }
        const std::string_view name = where_.drops_dot && !without_dot(file.name).empty()
                                          ? without_dot(file.name)
                                          : file.name;
        if (file.error != 0) {
            in_turn([this, name = std::string{name}, error = file.error] {
                take_error(name, {error, std::generic_category()});
            });
            return supply::ready;
        }
        file_records known = known_.find(without_dot(name), hint_);
        hint_ = known.end();
        if (std::ranges::any_of(known, &record::is_unreadable)) { // In the other tree of --diff.
            known = {hint_, hint_};
        }
        visit& next = pending_.emplace_back(visit{std::string{name}, file.is_walked, known});
        hashlanes::file_request& made = request(std::move(file));
        if (next.known.empty()) {
            ask_about(for_new_files_, made);
            return supply::ready;
        }
        for (const record& each : next.known) {
            next.claims.push_back(each.as_claim());
        }
        for (const claim& each : for_new_files_) {
            if (terms_.for_known_files_too &&
                (each.how->info.scheme != nullptr ||
                 std::ranges::count(next.claims, each.how, &claim::how) == 0)) {
                next.claims.push_back(each);
            }
        }
        ask_about(next.claims, made);
        const record& first = next.known.front();
        if (terms_.trusts_stamps && first.modified != record::unknown_time &&
            std::ranges::all_of(next.known, [&](const record& each) {
                return each.modified == first.modified && each.size == first.size;
            })) {
            made.unless = next.trusted = {first.size, first.modified};
        }
        return supply::ready;
    }

    void take(const hashlanes::file_result& result) override {
        const visit done = std::move(pending_.front());
        pending_.pop_front();
        if (result.error == std::errc::no_such_file_or_directory) { // The diff finds it missing.
            return done.is_walked ? void()
                                  : verdicts_.fail(about(done.name, result.error.message()));
        }
        if (is_own_file(result)) {
            return;
        }
        if (result.error) {
            return take_error(done.name, result.error);
        }
        record file{done.known.empty() ? found_.keep(done.name) : done.known.front().name};
        file.size = result.size;
        file.modified = settled_time(result, start_).value_or(record::unknown_time);
        file.is_computed = true;
        if (result.identity &&
            done.trusted == hashlanes::file_stamp{result.size, result.modified} &&
            result.digests.empty()) {
            for (record each : done.known) { // Its stamp speaks for it.
                each.is_computed = true;
                found_.records.push_back(each);
            }
            return;
        }
        const std::size_t before = found_.records.size();
        take_digests(file, done, result);
        if (found_.records.size() == before) { // It is there, though nothing was asked about it.
            found_.records.push_back(file);
        }
    }

    // For each method, the value to write comes first.
    void take_digests(record file, const visit& done, const hashlanes::file_result& result) {
        const auto add = [&](const method& how, const checksum& value) {
            file.how = &how;
            file.parts = value.parts;
            const auto same = std::ranges::find_if(done.known, [&](const record& each) {
                return each.how == &how && each.digest_bytes() == bytes_of(value);
            });
            file.digest = same != done.known.end() ? same->digest : found_.keep(value);
            found_.records.push_back(file);
        };
        const std::vector<claim>& claims = done.known.empty() ? for_new_files_ : done.claims;
        for (const claim& asked : claims) {
            if (asked.value.empty() || asked.how->info.scheme == nullptr) {
                add(*asked.how, answer_to(asked, result).value);
            }
        }
        for (const claim& asked : claims) {
            if (asked.value.empty() || asked.how->info.scheme == nullptr) {
                continue;
            }
            const answer likeliest = answer_to(asked, result);
            for (const answer& each :
                 done.known.empty() ? answers_in(result, *asked.how) : std::vector{likeliest}) {
                add(*asked.how, each.value);
            }
            if (!done.known.empty() && !asked.how->matches(asked.value, likeliest.value)) {
                if (const std::string remark = part_size_remark(asked, result); !remark.empty()) {
                    verdicts_.words().remark(about(done.name, remark));
                }
            }
        }
    }

    void take_error(const std::string& name, std::error_code error) {
        verdicts_.fail(about(without_slash(name), error.message()));
        found_.records.push_back(
            {.name = found_.keep(name), .is_computed = true, .is_unreadable = true});
    }

    [[nodiscard]] job_size size_of_job() const override {
        if (revisited_ || known_.records.empty()) {
            return revisited_ ? job_size{revisited_->size()} : job_size{};
        }
        job_size total{0, terms_.trusts_stamps ? std::nullopt : std::optional<std::uint64_t>{0}};
        for (auto file = known_.file_at(known_.records.begin()); !file.empty();
             file = known_.file_at(file.end())) {
            if (!file.front().is_set_aside) {
                total.add_file(file.front().as_claim().size);
            }
        }
        return total;
    }

    const tree& where_;
    const listing& known_;
    const survey_terms& terms_;
    judge& verdicts_;
    listing& found_;

    std::vector<claim> for_new_files_;
    std::optional<std::vector<std::string_view>> revisited_;
    std::size_t next_revisited_ = 0;
    std::deque<record>::const_iterator hint_ = known_.records.begin();
    std::deque<visit> pending_;
    hashlanes::file_time start_ = os::file_clock();
};

} // namespace

listing survey(const invocation& run, const tree& where, inputs& source, const listing& known,
               const survey_terms& terms, judge& verdicts) {
    listing found;
    surveying first_pass{run, where, source, known, terms, verdicts, found};
    first_pass.hash_all();
    first_pass.mention_links();
    found.sort();

    // A new file can be a missing one only under that one's method and number of parts.
    std::vector<claim> probes;
    std::set<std::pair<const method*, std::uint32_t>> asked;
    for (const method* how : terms.for_new_files) {
        if (how->info.scheme == nullptr) {
            asked.emplace(how, 0);
        }
    }
    auto hint = found.records.cbegin();
    for (const record& each : known.records) {
        if (!asked.contains({each.how, each.parts}) && each.vouches && !each.is_unreadable) {
            const file_records present = found.find(each.key(), hint);
            hint = present.end();
            if (present.empty()) {
                asked.emplace(each.how, each.parts);
                probes.push_back(each.as_claim());
            }
        }
    }
    if (probes.empty()) {
        return found;
    }
    std::vector<std::string_view> new_files;
    const auto is_new = [&](const record& each) {
        return !each.is_unreadable && known.find(each.key()).empty();
    };
    for (const record& each : found.records) {
        if (is_new(each) && (new_files.empty() || new_files.back() != each.name)) {
            new_files.push_back(each.name);
        }
    }
    std::erase_if(found.records, is_new);
    surveying second_pass{run, where, source, known, terms, verdicts, found};
    second_pass.revisit(std::move(new_files), probes);
    second_pass.hash_all();
    found.sort();
    return found;
}

} // namespace sum
