#pragma once

#include "sum/manifest/armour.hpp"
#include "sum/manifest/forms.hpp"
#include "sum/manifest/frame.hpp"
#include "sum/manifest/records.hpp"

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <variant>

namespace sum {

struct diagnostic {
    enum class weight : std::uint8_t { note, error };

    weight kind = weight::error;
    std::uint64_t line = 0; // Or 0 for the whole manifest.
    std::string text;
};

// What reading a manifest has shown, apart from its entries.
struct scan_summary {
    std::uint64_t entries = 0;
    std::uint64_t malformed = 0; // Lines that were skipped or damaged.
    std::uint64_t prose = 0;     // Of those, the ones that are plainly no entry,
    std::uint64_t foreign = 0;   // and the ones for another algorithm.
    bool failed = false;         // A line may have been an entry, and was not checked.
    bool abandoned = false;      // It could not be read, or is no manifest. No summary follows.
    bool is_signed = false;      // With PGP.
    bool is_verified = false;    // By its seal.
    std::optional<description> described{};

    [[nodiscard]] bool passes(bool strict) const { return !failed && !(strict && malformed > 0); }
};

struct scan_rules {
    bool ends_in_nul = false; // Or else the first NUL or LF is the terminator.
    bool like_gnu = false;
    bool names_every_line = false;
    bool may_lack_seal = false;
    // Shared by all manifests of a run, as in GNU's tools.
    separator usual = separator::unknown;
};

// Turns a manifest into entries and diagnostics, by the rules that span lines.
class scanner {
public:
    using item = std::variant<entry, diagnostic>;

    scanner(std::string path, selection choice, scan_rules rules);

    supply next(item& made, bool may_wait);

    // The next item, if it is at hand and is an entry for the same file.
    std::optional<entry> next_if_for(const std::string& name);

    [[nodiscard]] const scan_summary& summary() const { return summary_; }
    // As the manifest's own description has narrowed it.
    [[nodiscard]] const selection& choice() const { return choice_; }
    [[nodiscard]] separator usual() const { return seen_.usual; }
    // Whether it is a file such as "a.iso.sha256", which holds only the digest of "a.iso".
    [[nodiscard]] bool is_sidecar() const { return is_sidecar_; }

private:
    supply fill(bool may_wait);
    void look_ahead();
    bool take_as_pasted(const std::vector<std::string>& lines);
    void take(std::string_view line);
    bool take_frame(std::string_view line);
    void take_listed(parsed_line parsed, std::string_view line);
    void take_entry(entry listed, std::uint64_t number);
    void finish();
    void require_seal() const;

    void say(diagnostic::weight kind, std::uint64_t line, std::string text);
    void skip_line(std::uint64_t number);
    void reject_line(std::uint64_t number, std::string_view reason);
    void abandon(std::uint64_t line, std::string text);

    record_reader reader_;
    selection asked_;
    selection choice_;
    scan_rules rules_;

    armour armour_;
    frame frame_;
    dialect seen_;
    std::optional<stamp> stamp_;
    std::string stamped_name_;
    // Lines that count as faults only if the manifest turns out to be of a certain kind.
    std::map<line_kind, diagnostic> doubts_;
    std::uint64_t first_prose_line_ = 0;

    scan_summary summary_;
    std::uint64_t rejected_ = 0;
    std::deque<item> ready_;
    bool has_begun_ = false;
    bool finished_ = false;
    bool is_sidecar_ = false;
};

// "a.iso" for "a.iso.sha256" or "a.iso.sha256.txt"; empty if the name is of no such form.
std::string file_beside(const std::string& manifest);

} // namespace sum
