#pragma once

#include "sum/manifest/scanner.hpp"
#include "sum/report/reporter.hpp"

#include <string>
#include <vector>

namespace sum {

// Decides what fails a run, for every command that checks, and has it reported.
class judge {
public:
    struct terms {
        bool strict = false;
        bool is_comparison = false;
        std::vector<status> tolerated{}; // Besides a match.
    };

    judge(reporter words, terms given) : words_{words}, terms_{std::move(given)} {}

    [[nodiscard]] reporter& words() { return words_; }
    [[nodiscard]] const tally& so_far() const { return in_manifest_; }

    // `basis` is the claim that was tested, if any.
    void take(status found, std::string_view name, const claim* basis = nullptr,
              std::string_view from = {});
    void take(const std::string& manifest, const diagnostic& said);
    void fail(std::string_view error);

    // Says so if the manifest has nothing to check. An empty one that describes itself may do.
    bool require_entries(const std::string& manifest, const scan_summary& scan);
    // After the findings of each manifest.
    void end_manifest(const std::string& manifest, const scan_summary& scan,
                      const selection& choice);
    // After all of them. Whether the run has passed.
    bool conclude();
    // In place of that, if nothing could be compared. Always false.
    bool abandon();

private:
    void suggest_a_cause(const std::string& manifest, const scan_summary& scan,
                         const selection& choice);

    reporter words_;
    terms terms_;
    tally in_manifest_;
    tally in_all_;
    std::optional<claim> mismatched_; // The last of this manifest.
    bool passed_ = true;
};

} // namespace sum
