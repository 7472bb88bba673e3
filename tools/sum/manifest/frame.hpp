#pragma once

// The lines by which a manifest describes itself. docs/manifests.md defines them.

#include "sum/methods/selection.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sum {

struct description {
    recipe methods;
    bool follows_links = false;
    std::vector<std::string> excludes{};
    std::vector<std::string> includes{}; // Paths that were named although the globs match them.
};

struct stamp {
    std::optional<std::uint64_t> size{};
    std::optional<hashlanes::file_time> modified{}; // Only one that a later write must change.
};

bool is_first_line(std::string_view line);
std::string first_line(const description& described);
std::string stamp_line(const stamp& file);

// Takes the records of a manifest from its first line on, and gives its last line.
class seal {
public:
    explicit seal(const secret* key);

    void add(std::string_view record);
    [[nodiscard]] std::string last_line() const;

private:
    std::optional<labelled_mac> mac_;
};

// Follows a manifest through those lines. Throws `std::runtime_error` where it cannot be trusted.
class frame {
public:
    enum class line_role : std::uint8_t { other, first, stamp, last };

    // With a key, a seal must cover every record.
    explicit frame(const secret* key) : key_{key} {}

    line_role step(std::string_view record, std::uint64_t number);
    void finish() const;

    // From the last such line.
    [[nodiscard]] const description& described() const { return described_; }
    [[nodiscard]] const stamp& last_stamp() const { return stamp_; }
    [[nodiscard]] bool is_sealed() const { return !described_.methods.salt.empty(); }

private:
    const secret* key_;
    description described_;
    stamp stamp_;
    std::optional<seal> seal_; // Where it is being verified.
    bool is_open_ = false;
};

} // namespace sum
