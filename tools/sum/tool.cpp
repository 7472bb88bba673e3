#include "sum/tool.hpp"

#include "sum/cli/arguments.hpp"
#include "sum/cli/choose_method.hpp"
#include "sum/cli/manual.hpp"
#include "sum/cli/option_table.hpp"
#include "sum/errors.hpp"
#include "sum/modes/modes.hpp"
#include "sum/identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cerrno>

namespace sum {
namespace {

// Started through a link with the name of one of GNU's tools, lanesum is that tool.
tool acting_as(const tool& self, std::string_view path) {
    constexpr std::array<tool, 3> gnu_tools{{
        {"md5sum", "md5", "MD5 (128-bit) checksums", "MD5 detects accidents, not tampering."},
        {"sha1sum", "sha1", "SHA-1 (160-bit) checksums", "SHA-1 detects accidents, not tampering."},
        {"sha256sum", "sha256", "SHA-256 (256-bit) checksums"},
    }};
    path.remove_prefix(path.find_last_of(os::path_separators()) + 1);
    path.remove_suffix(path.ends_with(".exe") ? 4 : 0);
    for (const tool& each : gnu_tools) {
        if (self.algorithm.empty() && path == each.name) {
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
        return version_text(self, choose_method(self, {}).chosen());
    }
    if (given.generate == "man" || given.generate == "bash") {
        return given.generate == "man" ? man_page(self) : bash_completion(self);
    }
    if (!given.generate.empty()) {
        throw usage_error{"--generate takes man or bash"};
    }
    return given.list ? fmt::format("{}\n", fmt::join(algorithm_names(), "\n")) : "";
}

engine_settings settings_for(const options& given) {
    engine_settings settings;
    settings.threads = given.jobs;
    settings.sequential = given.sequential;
    settings.progress = !given.no_progress && given.report != verbosity::status;
    os::file_info info;
    if (!given.directory.empty()) {
        const int error = os::inspect(given.directory, info);
        if (error != 0 || info.type != os::kind::directory) {
            throw std::runtime_error{file_error(given.directory, error != 0 ? error : ENOTDIR)};
        }
        settings.base = given.directory + "/";
    }
    if (given.recursive || !given.audit.empty()) {
        if (const auto redirected = identity_of(os::file::standard_output())) {
            settings.manifests.push_back({*redirected});
        }
    }
    return settings;
}

bool perform(const tool& self, std::span<const std::string_view> arguments, console& out) {
    const options given = parse_arguments(self, arguments);
    if (const std::string text = information(self, given); !text.empty()) {
        out.print(text);
        return true;
    }
    selection choice = choose_method(self, given);
    invocation call{given, choice, settings_for(given), out};
    if (given.check) {
        return check_manifests(call);
    }
    if (!given.audit.empty()) {
        return audit_tree(call);
    }
    return given.expect.empty() ? write_manifest(call) : check_expected(call);
}

} // namespace

int run(const tool& self, int argc, char** argv) {
    const std::vector<std::string_view> arguments = os::start_process(argc, argv);
    const tool acting = acting_as(self, arguments.empty() ? "" : arguments[0]);
    console out{std::string{acting.name}};
    bool succeeded = false;
    try {
        succeeded = perform(acting, std::span{arguments}.subspan(arguments.empty() ? 0 : 1), out);
    } catch (const usage_error& error) {
        out.message(error.what());
        static_cast<void>(os::file::standard_error().write_all("Try '" + out.program() +
                                                               " --help' for more information.\n"));
    } catch (const std::exception& error) {
        out.message(error.what());
    }
    out.flush();
    return succeeded ? 0 : 1;
}

} // namespace sum
