#include "sum/modes/remarks.hpp"

#include "sum/names.hpp"

#include <fmt/format.h>

namespace sum {

void warn_of(console& out, std::uint64_t count, std::string_view one, std::string_view several) {
    if (count != 0) {
        out.message(fmt::format("WARNING: {} {}", count, count == 1 ? one : several));
    }
}

void warn_of_malformed_lines(console& out, const scan_summary& scan) {
    warn_of(out, scan.malformed, "line is improperly formatted", "lines are improperly formatted");
}

bool require_entries(console& out, const scan_summary& scan) {
    if (scan.entries == 0 && !scan.unreadable) {
        out.message(scan.name + ": no properly formatted checksum lines found");
    }
    return scan.entries > 0 && !scan.unreadable;
}

std::optional<std::string> part_size_remark(const task& checked) {
    const method& how = *checked.how;
    const std::uint64_t size = checked.result.part_size;
    const std::string size_text =
        size % (1 << 20) == 0 ? fmt::format("{} MiB", size >> 20) : fmt::format("{} bytes", size);
    const std::string name = shell_quoted(checked.name);
    const bool may_have_parts = how.style == scheme::s3_sha ||
                                (how.style == scheme::s3_etag && checked.expected.parts != 0);
    if (!may_have_parts) {
        return std::nullopt;
    }
    if (how.matches(checked.expected, checked.result.actual)) {
        return checked.result.actual.parts > 1
                   ? std::optional{fmt::format("{}: matched with a part size of {}", name,
                                               size_text)}
                   : std::nullopt;
    }
    if (checked.result.read_once) {
        return fmt::format(
            "{}: no part size matched, but a pipe is read once, so only {} was tried; "
            "give --part-size, or the file itself",
            name, size_text);
    }
    if (how.part_size != 0 && checked.expected.parts != 0) {
        return fmt::format("{}: no part size matched; only that of --part-size was tried", name);
    }
    return fmt::format(
        "{}: no part size matched: either the file differs, or the upload had unusual "
        "or unequal parts, or SSE-KMS or SSE-C; try --part-size",
        name);
}

} // namespace sum
