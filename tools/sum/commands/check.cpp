#include "sum/commands/checking.hpp"
#include "sum/manifest/signs.hpp"

#include <fmt/format.h>

namespace sum {
namespace {

class checking_manifests : public checking {
public:
    explicit checking_manifests(const invocation& asked)
        : checking{asked}, manifests_{asked.given.operands}, rules_{scan_rules_of(asked)} {
        if (manifests_.empty()) {
            manifests_ = {"-"};
        }
    }

private:
    supply step(bool may_wait) override {
        if (opened_ == manifests_.size() && !current_) {
            return supply::exhausted;
        }
        if (!current_) {
            current_.emplace(manifests_[opened_++], run().choice, rules_);
        }
        scanner& manifest = *current_;
        const std::string& path = manifests_[opened_ - 1];
        scanner::item item;
        const supply got = manifest.next(item, may_wait);
        if (got == supply::exhausted) {
            in_turn([this, scan = manifest.summary(), choice = manifest.choice()] {
                end_manifest(scan, choice);
            });
            rules_.usual = manifest.summary().described ? rules_.usual : manifest.usual();
            current_.reset();
            return supply::ready;
        }
        if (got == supply::ready && std::holds_alternative<diagnostic>(item)) {
            in_turn([this, &path, said = std::get<diagnostic>(std::move(item))] {
                verdicts().take(path, said);
            });
        } else if (got == supply::ready) {
            locate(std::get<entry>(std::move(item)), manifest, path);
        }
        return got;
    }

    void locate(entry listed, scanner& manifest, const std::string& path) {
        // Neighbouring entries for one file share a read. Standard input goes on with each.
        while (listed.name != "-" && listed.claims.size() < 16) {
            std::optional<entry> more = manifest.next_if_for(listed.name);
            if (!more) {
                break;
            }
            listed.claims.insert(listed.claims.end(), more->claims.begin(), more->claims.end());
        }
        const root& base = run().base;
        if (manifest.is_sidecar() && !base.is_current_directory()) {
            listed.name.erase(0, listed.name.find_last_of(os::path_separators()) + 1);
        }
        if (listed.name == "-" && base.is_current_directory()) {
            return check(std::move(listed), "-");
        }
        if (auto name = base.resolve(listed.name, run().given.strip_prefix)) {
            return check(std::move(listed), base.path_of(*name == "-" ? "./-" : std::move(*name)));
        }
        in_turn([this, &path, listed = std::move(listed)] {
            verdicts().fail(
                about_line(path, listed.claims[0].line, leads_out_of_root(listed.name)));
            verdicts().take(status::failed_to_read, listed.name);
        });
    }

    bool take_missing(const entry& listed) override {
        const claim& first = listed.claims[0];
        if (listed.may_hold_lines || may_hold_entry(listed.name, 2 * first.how->size())) {
            verdicts().fail(about_line(
                manifests_[ended_], first.line,
                "there is no file of that name, which may hold lines or a second entry"));
            return true;
        }
        return run().given.ignore_missing;
    }

    void explain_mismatch(const entry& listed, const claim& basis,
                          const checksum& /*computed*/) override {
        if (!basis.vouches) {
            verdicts().fail(about_line(
                manifests_[ended_], basis.line,
                fmt::format("the digest is {} for {}, and is not the {} of {}",
                            basis.value.size() < run().choice.first().size() ? "too short"
                                                                             : "not marked",
                            run().choice.first().tag, basis.how->tag, shell_quoted(listed.name))));
        }
    }

    void end_manifest(const scan_summary& scan, const selection& choice) {
        const std::string& path = manifests_[ended_++];
        const bool verified_none = verdicts().so_far()[status::ok] == 0;
        verdicts().end_manifest(path, scan, choice);
        if (run().given.ignore_missing && verified_none && scan.entries > 0 && !scan.abandoned) {
            verdicts().words().remark(about_line(path, 0, "no file was verified"));
        }
    }

    // A manifest that is a regular file can be read a second time.
    [[nodiscard]] job_size size_of_job() const override {
        job_size total{0, 0};
        for (const std::string& path : manifests_) {
            if (path == "-" || !os::identity_of(path)) {
                return {};
            }
            scanner manifest{path, run().choice, scan_rules_of(run())};
            std::string last_name;
            for (scanner::item item; manifest.next(item, true) == supply::ready;) {
                if (const entry* listed = std::get_if<entry>(&item);
                    listed != nullptr && std::exchange(last_name, listed->name) != listed->name) {
                    total.add_file(listed->claims[0].size);
                }
            }
        }
        return total;
    }

    std::vector<std::string> manifests_;
    scan_rules rules_;
    std::optional<scanner> current_;
    std::size_t opened_ = 0;
    std::size_t ended_ = 0;
};

} // namespace

bool check_manifests(const invocation& run) { return checking_manifests{run}.run_to_verdict(); }

} // namespace sum
