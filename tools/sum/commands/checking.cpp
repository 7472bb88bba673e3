#include "sum/commands/checking.hpp"

#include "sum/methods/answers.hpp"

#include <algorithm>

namespace sum {

void checking::check(entry listed, std::string path) {
    pending_.push_back(std::move(listed));
    ask_about(pending_.back().claims, request(std::move(path)));
}

void checking::take(const hashlanes::file_result& result) {
    const entry listed = std::move(pending_.front());
    pending_.pop_front();
    if (result.error == std::errc::no_such_file_or_directory && take_missing(listed)) {
        return;
    }
    for (auto first = listed.claims.begin(), end = first; first != listed.claims.end();
         first = end) {
        end = std::ranges::upper_bound(first, listed.claims.end(), first->line, {}, &claim::line);
        if (result.error) {
            judge_.fail(about(listed.name, result.error.message()));
            judge_.take(status::failed_to_read, listed.name);
        } else {
            take_line(listed, {first, end}, result);
        }
    }
}

void checking::take_line(const entry& listed, std::span<const claim> line,
                         const hashlanes::file_result& result) {
    const auto failed = std::ranges::find_if_not(line, [&](const claim& each) {
        return each.holds_for(answer_to(each, result).value, result.size);
    });
    const bool holds = failed == line.end();
    const claim& basis = holds ? line.front() : *failed;
    if (!holds || std::ranges::any_of(line, &claim::vouches)) {
        judge_.take(holds ? status::ok : status::failed, listed.name, &basis);
    }
    if (!holds) {
        explain_mismatch(listed, basis, answer_to(basis, result).value);
    }
    if (const std::string remark = part_size_remark(basis, result); !remark.empty()) {
        judge_.words().remark(about(listed.name, remark), !holds);
    }
}

} // namespace sum
