#include "sum/commands/checking.hpp"
#include "sum/manifest/pasted.hpp"

namespace sum {
namespace {

class checking_expected : public checking {
public:
    checking_expected(const invocation& asked, entry only)
        : checking{asked}, only_{std::move(only)} {}

private:
    supply step(bool /*may_wait*/) override {
        if (only_.claims.empty()) {
            return supply::exhausted;
        }
        const std::string path = only_.name == "-" ? "-" : run().base.path_of(only_.name);
        check(std::exchange(only_, {}), path);
        return supply::ready;
    }

    void explain_mismatch(const entry& /*listed*/, const claim& failed,
                          const checksum& computed) override {
        const method& how = *failed.how;
        const bool in_base64 =
            run().given.expect.find(to_base64(failed.value.digest.bytes())) != std::string::npos;
        for (auto [text, value] :
             {std::pair{std::string{"expected "}, failed.value}, {"computed ", computed}}) {
            if (!value.empty()) {
                how.append(text, value, in_base64);
                verdicts().words().remark(text);
            }
        }
    }

    entry only_;
};

} // namespace

bool check_expected(const invocation& run) {
    parsed_line parsed = parse_pasted(run.given.expect, run.choice);
    if (parsed.kind != line_kind::entry) { // It may be a whole line of a manifest.
        dialect seen;
        const std::string_view line = trimmed(run.given.expect);
        const parsed_line copied = parse_line(line, run.choice, seen);
        if (copied.kind != line_kind::entry || !copied.listed.claims[0].vouches ||
            line.find('\n') != std::string_view::npos) {
            throw usage_error{"invalid value for --expect: " + parsed.reason};
        }
        parsed = copied;
    }
    parsed.listed.name = run.given.operands.empty() ? "-" : run.given.operands[0];
    return checking_expected{run, std::move(parsed.listed)}.run_to_verdict();
}

} // namespace sum
