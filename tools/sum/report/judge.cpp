#include "sum/report/judge.hpp"

#include "sum/methods/text.hpp"

#include <algorithm>

namespace sum {

void judge::take(status found, std::string_view name, const claim* basis, std::string_view from) {
    const bool is_fault = found != status::ok && found != status::unchanged &&
                          std::ranges::count(terms_.tolerated, found) == 0;
    passed_ = passed_ && !is_fault;
    ++in_manifest_[found];
    ++in_all_[found];
    if (basis != nullptr && (found == status::failed || found == status::changed)) {
        mismatched_ = *basis;
    }
    words_.finding(found, is_fault, name, from);
}

void judge::take(const std::string& manifest, const diagnostic& said) {
    const std::string text = about_line(manifest, said.line, said.text);
    said.kind == diagnostic::weight::error ? fail(text) : words_.remark(text);
}

void judge::fail(std::string_view error) {
    passed_ = false;
    words_.error(error);
}

bool judge::require_entries(const std::string& manifest, const scan_summary& scan) {
    const bool has_enough = scan.entries > 0 || (terms_.is_comparison && scan.described);
    if (!has_enough && !scan.abandoned) {
        fail(about_line(manifest, 0, "no properly formatted checksum lines found"));
    }
    return has_enough && !scan.abandoned;
}

void judge::end_manifest(const std::string& manifest, const scan_summary& scan,
                         const selection& choice) {
    passed_ = passed_ && scan.passes(terms_.strict);
    if (require_entries(manifest, scan)) {
        words_.warn_of(scan.malformed, "line is improperly formatted",
                       "lines are improperly formatted");
        words_.warn_of(in_manifest_[status::failed_to_read], "listed file could not be read",
                       "listed files could not be read");
        words_.warn_of(in_manifest_[status::failed], "computed checksum did NOT match",
                       "computed checksums did NOT match");
        suggest_a_cause(manifest, scan, choice);
    }
    passed_ = passed_ && (terms_.is_comparison || in_manifest_[status::ok] > 0);
    in_manifest_ = {};
    mismatched_.reset();
}

// Only if nothing matched, and nothing says that the manifest is what we took it for.
void judge::suggest_a_cause(const std::string& manifest, const scan_summary& scan,
                            const selection& choice) {
    const std::uint64_t mismatches = in_manifest_[status::failed] + in_manifest_[status::changed];
    if (!mismatched_ || scan.described ||
        in_manifest_[status::ok] + in_manifest_[status::unchanged] > 0) {
        return;
    }
    const method& how = *mismatched_->how;
    const bool is_assumed =
        !mismatched_->is_tagged && lower_case(manifest).find(how.info.name) == npos;
    std::string cause;
    if (is_assumed && choice.is_free() && (mismatches > 1 || &how != &choice.first())) {
        cause = "its digests were taken for " + how.tag +
                " by their length; if they are of another algorithm, name it with -a";
    } else if (how.info.sizes.key_size != 0 && mismatches > 1) {
        cause =
            std::string{"nothing matched; it may have been written with another key"} +
            (how.nonce.empty() ? "" : " or --nonce") +
            (is_assumed && choice.key() == nullptr ? ", or by another tool, such as lanesum" : "");
    } else if (is_assumed && mismatches > 1 && !choice.is_free() &&
               how.info.name.starts_with("cubehash")) {
        cause =
            "nothing matched; it may have been written with another revision, or by another tool";
    }
    if (!cause.empty()) {
        words_.remark(about_line(manifest, 0, cause));
    }
}

bool judge::abandon() {
    passed_ = false;
    return words_.is_json() && conclude();
}

bool judge::conclude() {
    terms_.is_comparison ? words_.summary(in_all_, status::unchanged, status::uncompared, passed_)
                         : words_.summary(in_all_, status::ok, status::failed_to_read, passed_);
    return passed_;
}

} // namespace sum
