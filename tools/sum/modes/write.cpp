#include "sum/errors.hpp"
#include "sum/file_list.hpp"
#include "sum/manifest/line.hpp"
#include "sum/modes/modes.hpp"
#include "sum/identity.hpp"
#include "sum/modes/output_file.hpp"

#include <algorithm>
#include <cerrno>

namespace sum {
namespace {

layout layout_of(const options& given) {
    if (given.no_names || given.tag) {
        return given.tag ? layout::tagged : layout::digest_only;
    }
    return given.mode == marker::binary ? layout::binary : layout::text;
}

// The engine refuses an operand when it gets there; these it would never see.
void protect_inputs(invocation& run) {
    const options& given = run.given;
    const auto key = identity_of(given.key_file);
    const auto list = identity_of(given.files_from + given.files0_from);
    if (key && key == list) { // Its lines would be printed as names.
        throw std::runtime_error{"the key file is also the list of files"};
    }
    const auto old = given.output == "-" ? std::nullopt : identity_of(given.output);
    if (!old) {
        return;
    }
    for (const auto& [other, role] :
         {std::pair{key, "the key file"}, std::pair{list, "the list of files"},
          std::pair{identity_of(os::file::standard_output()), "standard output"},
          std::pair{identity_of(os::file::standard_error()), "standard error"}}) {
        if (other == old) {
            throw std::runtime_error{shell_quoted(given.output) + ": the output file is also " +
                                     role};
        }
    }
    run.settings.manifests.push_back({*old, os::without_links(given.output), fault::is_output});
}

} // namespace

bool write_manifest(invocation& run) {
    const options& given = run.given;
    std::optional<output_file> destination;
    protect_inputs(run);
    if (!given.output.empty()) {
        destination.emplace(given.output, run.out);
        if (const auto temporary = identity_of(destination->temporary_path())) {
            run.settings.manifests.push_back({*temporary, "", fault::excluded});
        }
    }

    bool succeeded = true;
    bool wrote_any = false;
    bool input_was_closed = false;
    const auto complain = [&](const std::string& text) {
        run.out.message(text);
        succeeded = false;
    };
    file_list files{given, run.settings, complain};
    const method& how = run.choice.chosen();
    const layout style = layout_of(given);
    const auto next = [&](task& made, bool may_wait) {
        const supply got = files.next(made, may_wait);
        made.how = &how;
        return got;
    };
    const auto report = [&](const task& done) {
        if (done.result.problem == fault::none) {
            run.out.result(format_line(how, done.result.actual, done.name, style, !given.zero),
                           given.zero ? '\0' : '\n');
            wrote_any = true;
        } else if (done.result.problem != fault::excluded) {
            complain(done.complaint());
            input_was_closed =
                input_was_closed || (done.is_standard_input() && done.result.error == EBADF);
        }
    };
    run_tasks({next, report}, run.settings, run.out);

    if (input_was_closed) {
        complain("standard input: " + error_text(EBADF));
    }
    if (destination && succeeded && wrote_any) {
        destination->commit();
    } else if (destination) {
        complain(shell_quoted(given.output) + (succeeded
                                                   ? ": not written: there were no files to hash"
                                                   : ": not written, because of the errors above"));
    }
    return succeeded;
}

} // namespace sum
