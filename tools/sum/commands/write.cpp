#include "sum/commands/destination.hpp"
#include "sum/commands/tree_feed.hpp"
#include "sum/manifest/writer.hpp"
#include "sum/methods/answers.hpp"
#include "sum/report/output_file.hpp"
#include "sum/tree/scope.hpp"

namespace sum {
namespace {

line_style style_of(const options& given) {
    layout form = given.mode == marker::binary ? layout::binary : layout::text;
    if (given.no_names || given.tag) {
        form = given.tag ? layout::tagged : layout::digest_only;
    }
    return {form, given.base64, given.zero};
}

std::optional<record_reader> list_of(const options& given) {
    if (given.file_list().empty()) {
        return std::nullopt;
    }
    return record_reader{given.file_list(), given.files_from.empty() ? '\0' : '\n'};
}

class writing_feed : public tree_feed {
public:
    writing_feed(const invocation& asked, const tree& where, inputs& source,
                 const selection& choice, manifest_writer& manifest, const output_file* destination)
        : tree_feed{asked, where, source}, manifest_{manifest}, destination_{destination},
          temporary_{destination != nullptr ? destination->temporary_identity() : std::nullopt} {
        for (const method* how : choice.chosen()) {
            questions_.push_back({how});
        }
    }

    bool succeeded = true;
    bool had_input = false;
    bool input_was_closed = false;

private:
    struct pending_file {
        std::size_t name_size; // Its path ends in its name.
        bool is_walked;
    };

    supply step(bool may_wait) override {
        found_file file;
        const supply got = files().next(file, may_wait);
        const std::optional<record_reader>& list = files().list();
        if (got == supply::exhausted && list && list->problem() != record_reader::trouble::none) {
            complain_in_turn(
                about_line(list->path(), list->trouble_line(), list->complaint("--files0-from")));
        }
        if (got != supply::ready) {
            return got;
        }
        if (file.error != 0) {
            complain_in_turn(file_error(without_slash(file.name), file.error));
        } else if (file.name == "-" && list && list->is_standard_input()) {
            complain_in_turn("standard input cannot be both the list and a file");
        } else {
            pending_.push_back({file.name.size(), file.is_walked});
            ask_about(questions_, request(std::move(file)));
        }
        return got;
    }

    void take(const hashlanes::file_result& result) override {
        const auto [name_size, is_walked] = pending_.front();
        const std::string_view name = result.path.substr(result.path.size() - name_size);
        pending_.pop_front();
        if ((is_walked && is_own_file(result)) || (temporary_ && result.identity == temporary_)) {
            return;
        }
        if (!is_walked && destination_ != nullptr && result.identity &&
            result.identity == destination_->old_identity()) {
            return complain(about(name, "this input is also the output file"));
        }
        if (result.error) {
            input_was_closed =
                input_was_closed || (name == "-" && result.error == std::errc::bad_file_descriptor);
            return complain(about(name, result.error.message()));
        }
        manifest_.begin_file({result.size, settled_time(result, start_)});
        for (const claim& asked : questions_) {
            const checksum value = answer_to(asked, result).value;
            value.empty() ? complain(about(name, reason_for_no_answer(*asked.how, result)))
                          : manifest_.add(*asked.how, value, name);
        }
        // Standard input that no one named and that holds nothing is what cron gives.
        had_input = had_input || result.size != 0 || name != "-" || !run().given.operands.empty();
    }

    [[nodiscard]] job_size size_of_job() const override {
        const options& given = run().given;
        return given.recursive || !given.file_list().empty() ? job_size{}
                                                             : job_size{given.operands.size()};
    }

    void complain(const std::string& text) {
        run().out.message(text);
        succeeded = false;
    }

    void complain_in_turn(std::string text) {
        in_turn([this, text = std::move(text)] { complain(text); });
    }

    manifest_writer& manifest_;
    const output_file* destination_;
    std::optional<hashlanes::file_identity> temporary_;
    std::vector<claim> questions_;
    std::deque<pending_file> pending_;
    hashlanes::file_time start_ = os::file_clock();
};

} // namespace

bool write_manifest(const invocation& run) {
    const options& given = run.given;
    const auto key = os::identity_of(given.key_file);
    if (key && key == os::identity_of(given.file_list())) {
        throw std::runtime_error{"the key file is also the list of files"}; // It would be printed.
    }
    tree where{run.base, given.operands, run.excludes, given.follow_links, given.recursive};
    if (where.operands.empty() && given.file_list().empty()) {
        where.operands = {given.recursive ? "." : "-"};
    }
    std::optional<output_file> destination;
    if (!given.output.empty()) {
        protect_other_roles(destination.emplace(given.output), given.output, given);
        protect_unless_manifest(*destination, run);
        if (const auto old = own_file_at(given.output)) {
            where.own_files.push_back(*old);
        }
        destination->records(); // It fails now if it cannot be created.
    }

    // Tags of named files on standard output stay equal to those of other programs.
    const bool is_sealed = run.choice.key() != nullptr && !given.no_names &&
                           (given.recursive || destination || run.choice.needs_seal());
    const selection choice = is_sealed ? run.choice.for_new_manifest() : run.choice;
    std::optional<description> described;
    if (is_sealed) {
        // The first line is out before a list is read, so it cannot say which names the globs
        // match.
        const tree recorded = given.file_list().empty() ? where : tree{};
        described = {choice.made_from(), given.follow_links, recorded.globs(),
                     scope{recorded}.includes()};
    }
    manifest_writer manifest{[&](std::string_view record, char end) {
                                 destination ? destination->records().put(record, end)
                                             : run.out.result(record, end);
                             },
                             style_of(given), choice, described};
    inputs source{where, most_listers(given), list_of(given)};
    writing_feed job{run, where, source, choice, manifest, destination ? &*destination : nullptr};
    job.hash_all();
    manifest.finish();
    job.mention_links();

    if (job.input_was_closed) {
        run.out.message("standard input: " + error_text(EBADF));
    }
    if (destination && !(job.succeeded && job.had_input)) {
        throw std::runtime_error{about(
            given.output, job.succeeded ? "not written: there was no input, and no files to hash"
                                        : "not written, because of the errors above")};
    }
    if (destination) {
        destination->commit();
    }
    return job.succeeded;
}

} // namespace sum
