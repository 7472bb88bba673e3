#include "sum/cli/option_table.hpp"

#include <algorithm>
#include <array>

namespace sum {
namespace {

template <auto Field, auto Value>
void set(options& given) {
    given.*Field = Value;
}

void set_tag(options& given) {
    given.tag = true;
    given.mode = marker::binary; // So that only a later --text conflicts, as in GNU's tools.
}

constexpr std::string_view choosing = "Algorithm";
constexpr std::string_view writing = "Writing";
constexpr std::string_view checking = "Checking";
constexpr std::string_view guarding = "Guarding a tree";
constexpr std::string_view naming = "Files";
constexpr std::string_view running = "Running";

// clang-format off
constexpr auto all_options = std::to_array<option>({
    {choosing, 'a', "algorithm", "NAME", &options::algorithm, "use algorithm NAME, or several: md5,sha256"},
    {choosing, 0, "list", "", &options::list, "list the names for -a and exit"},
    {choosing, 'l', "length", "BITS", &options::bits, "digest size of CubeHash or HighwayHash"},
    {choosing, '2', "rev2", "", set<&options::revision, 2U>, "CubeHash revision 2, as in the SHA-3 competition"},
    {choosing, '3', "rev3", "", set<&options::revision, 3U>, "CubeHash revision 3 (the default)"},
    {choosing, 0, "key-file", "FILE", &options::key_file, "seal and verify with the key in FILE (bytes or hex)"},
    {choosing, 0, "nonce", "HEX", &options::nonce, "the 16-byte nonce of LeMac or PetitMac (default: 0)"},
    {choosing, 0, "part-size", "SIZE", &options::part_size, "part size of an S3 upload, such as 16M (default: 8M)"},

    {writing, 'b', "binary", "", set<&options::mode, marker::binary>, "mark names with '*'; the digest is the same"},
    {writing, 0, "tag", "", set_tag, "write lines of the form 'TAG (name) = digest'"},
    {writing, 't', "text", "", set<&options::mode, marker::text>, "mark names with a space (the default)"},
    {writing, 'z', "zero", "", &options::zero, "end records with NUL, and do not escape names"},
    {writing, 0, "base64", "", &options::base64, "write digests in base64"},
    {writing, 0, "no-names", "", &options::no_names, "write digests alone"},
    {writing, 'o', "output", "FILE", &options::output, "write the manifest to FILE, whole or not at all"},

    {checking, 'c', "check", "", &options::check, "check the files that the manifests FILE... list"},
    {checking, 0, "expect", "DIGEST", &options::expect, "check one FILE against a pasted digest"},
    {checking, 0, "ignore-missing", "", &options::ignore_missing, "skip listed files that do not exist"},
    {checking, 0, "strip-prefix", "P", &options::strip_prefix, "drop the directory P from the names in a manifest"},
    {checking, 0, "quiet", "", set<&options::report, verbosity::quiet>, "print only what fails"},
    {checking, 0, "status", "", set<&options::report, verbosity::status>, "print no results; the exit status tells"},
    {checking, 0, "json", "", &options::json, "print results as JSON, one object to a line"},
    {checking, 0, "strict", "", &options::strict, "fail on any improperly formatted line"},
    {checking, 'w', "warn", "", set<&options::report, verbosity::warn>, "name each improperly formatted line"},

    {guarding, 0, "update", "MANIFEST", &options::update, "create MANIFEST, or add new and moved files to it"},
    {guarding, 0, "accept", "", &options::accept, "with --update, record changes and deletions too"},
    {guarding, 0, "drop-excluded", "", &options::drop_excluded, "with --update, drop the entries of excluded files"},
    {guarding, 0, "seal", "", &options::seal, "with --update, seal a manifest that has no seal"},
    {guarding, 0, "audit", "MANIFEST", &options::audit, "read every file; report what differs or has rotted"},
    {guarding, 0, "diff", "", &options::diff, "compare OLD with NEW, each a tree or a manifest"},
    {guarding, 0, "ignore-new", "", &options::ignore_new, "leave new files out of --audit and --diff"},

    {naming, 'r', "recursive", "", &options::recursive, "hash the files under each directory (default: .)"},
    {naming, 'L', "follow-links", "", &options::follow_links, "follow symbolic links inside a tree"},
    {naming, 0, "exclude", "GLOB", &options::exclude, "leave out what matches GLOB; may be repeated"},
    {naming, 0, "exclude-from", "FILE", &options::exclude_from, "take such globs from FILE, one to a line"},
    {naming, 'C', "directory", "DIR", &options::directory, "find the files to hash in DIR"},
    {naming, 0, "files-from", "FILE", &options::files_from, "take names from FILE, one to a line"},
    {naming, 0, "files0-from", "FILE", &options::files0_from, "the same, with each name ending in NUL"},

    {running, 'j', "jobs", "N", &options::jobs, "use N threads (default: as many as help)"},
    {running, 0, "sequential", "", &options::sequential, "read one file at a time, for tape"},
    {running, 0, "no-progress", "", &options::no_progress, "show no progress on a terminal"},
    {running, 'h', "help", "", &options::help, "show this help and exit"},
    {running, 0, "version", "", &options::version, "show the version and this CPU's kernels, and exit"},
    {running, 0, "generate", "man|bash", &options::generate, ""},
});
// clang-format on

bool applies(const option& which, std::string_view algorithm) {
    const std::string_view name = which.name;
    if (name == "seal") {
        return algorithm.empty() || algorithm == "lemac" || algorithm == "highwayhash";
    }
    return which.group != choosing || algorithm.empty() ||
           (algorithm == "lemac" && (name == "key-file" || name == "nonce")) ||
           (algorithm == "highwayhash" && (name == "key-file" || name == "length")) ||
           (algorithm == "cubehash" && (name == "length" || name.starts_with("rev")));
}

} // namespace

bool is_gnu_option(const option& which) {
    constexpr auto names = std::to_array<std::string_view>(
        {"binary", "check", "help", "ignore-missing", "quiet", "status", "strict", "tag", "text",
         "version", "warn", "zero"});
    return std::ranges::count(names, which.name) != 0;
}

std::vector<option> options_of(const tool& self) {
    std::vector<option> own;
    for (option each : all_options) {
        if (applies(each, self.algorithm)) {
            if (each.name == "length" && !self.algorithm.empty()) {
                each.help = self.algorithm == "cubehash" ? "digest size: 8, 16, ... or 512"
                                                         : "digest size: 64, 128 or 256";
            }
            own.push_back(each);
        }
    }
    return own;
}

std::vector<example> examples_of(const tool& self) {
    const std::string name{self.name};
    std::vector<example> examples{
        {"Check a download", name + " --expect DIGEST image.iso"},
        {"Check a list of files", name + " -c --quiet SUMS"},
        {"Record a tree, or refresh it", name + " -C photos --update photos.sums"},
        {"Find rot in a copy", name + " -C /mnt/backup --audit photos.sums"},
    };
    if (self.algorithm.empty()) {
        examples.push_back(
            {"Check an upload to S3", name + " -a s3-etag --expect ETAG backup.tar"});
    }
    return examples;
}

} // namespace sum
