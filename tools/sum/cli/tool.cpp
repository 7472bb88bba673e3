#include "sum/cli/tool.hpp"

#include "sum/cli/arguments.hpp"
#include "sum/cli/choose_method.hpp"
#include "sum/cli/manual.hpp"
#include "sum/commands/commands.hpp"
#include "sum/manifest/records.hpp"
#include "sum/report/errors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace sum {
namespace {

// Started through a link with the name of one of GNU's tools, lanesum is that tool.
tool acting_as(const tool& self, std::string_view path) {
    constexpr std::array<tool, 5> gnu_tools{{
        {"md5sum", "md5", "MD5 (128-bit) checksums", "MD5 detects accidents, not tampering."},
        {"sha1sum", "sha1", "SHA-1 (160-bit) checksums", "SHA-1 detects accidents, not tampering."},
        {"sha256sum", "sha256", "SHA-256 (256-bit) checksums"},
        {"sha384sum", "sha384", "SHA-384 (384-bit) checksums"},
        {"sha512sum", "sha512", "SHA-512 (512-bit) checksums"},
    }};
    path.remove_prefix(path.find_last_of(os::path_separators()) + 1);
    path.remove_suffix(path.ends_with(".exe") ? 4 : 0);
    for (tool each : gnu_tools) {
        if (self.algorithm.empty() && path == each.name) {
            each.like_gnu = true;
            return each;
        }
    }
    return self;
}

// What to print in place of hashing, if anything.
std::string information(const tool& self, const options& given) {
    if (given.help) {
        return help_text(self);
    }
    if (given.version) {
        return version_text(self);
    }
    if (given.generate == "man" || given.generate == "bash") {
        return given.generate == "man" ? man_page(self) : bash_completion(self);
    }
    if (!given.generate.empty()) {
        throw usage_error{"--generate takes man or bash"};
    }
    return given.list ? fmt::format("{}\n", fmt::join(listed_names(), "\n")) : "";
}

std::vector<std::string> excludes_of(const options& given) {
    std::vector<std::string> globs = given.exclude;
    for (const std::string& path : given.exclude_from) {
        record_reader list{path, '\n'};
        for (std::string_view line; list.next(line, true) == supply::ready;) {
            if (!trimmed(line).empty() && !line.starts_with('#')) {
                globs.emplace_back(trimmed(line));
            }
        }
        if (list.problem() != record_reader::trouble::none) {
            throw std::runtime_error{
                about_line(path, list.trouble_line(), list.complaint("a line for each"))};
        }
    }
    return globs;
}

auto command_of(const options& given) {
    const std::array<std::pair<bool, bool (*)(const invocation&)>, 6> commands{{
        {given.check, check_manifests},
        {!given.expect.empty(), check_expected},
        {!given.audit.empty(), audit_tree},
        {!given.update.empty(), update_manifest},
        {given.diff, compare_two},
        {true, write_manifest},
    }};
    return std::ranges::find_if(commands, [](const auto& each) { return each.first; })->second;
}

bool perform(const tool& self, std::span<const std::string_view> arguments, console& out) {
    const options given = parse_arguments(self, arguments);
    if (const std::string text = information(self, given); !text.empty()) {
        out.print(text);
        return true;
    }
    return command_of(given)({given, choose_method(self, given),
                              given.directory.empty() ? root{} : root{given.directory},
                              excludes_of(given), self.like_gnu, out});
}

// Results that came before the failure are still due, and may fail to be written themselves.
void report_failure(console& out, std::string_view text) {
    try {
        out.flush();
    } catch (const std::runtime_error& error) {
        out.message(error.what());
    }
    out.message(text);
}

} // namespace

int run(const tool& self, int argc, char** argv) {
    const std::vector<std::string_view> arguments = os::start_process(argc, argv);
    const tool acting = acting_as(self, arguments.empty() ? "" : arguments[0]);
    console out{std::string{acting.name}};
    try {
        const bool succeeded =
            perform(acting, std::span{arguments}.subspan(arguments.empty() ? 0 : 1), out);
        out.close();
        return succeeded ? 0 : 1;
    } catch (const usage_error& error) {
        report_failure(out, error.what());
        static_cast<void>(os::write_all(
            os::standard_error(), "Try '" + out.program() + " --help' for more information.\n"));
    } catch (const std::exception& error) {
        report_failure(out, error.what());
    }
    return 1;
}

} // namespace sum
