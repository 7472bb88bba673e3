#include "sum/cli/option_table.hpp"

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
constexpr std::string_view naming = "Files";
constexpr std::string_view running = "Running";

// clang-format off
constexpr auto all_options = std::to_array<option>({
    {choosing, 'a', "algorithm", "NAME", &options::algorithm, "use algorithm NAME; without it, -c goes by each line's tag or length"},
    {choosing, 0, "list", "", &options::list, "list the names for -a and exit"},
    {choosing, 'l', "length", "BITS", &options::bits, "digest size: 8 to 512 for CubeHash; 64, 128 or 256 for HighwayHash"},
    {choosing, '2', "rev2", "", set<&options::revision, 2U>, "CubeHash revision 2, as in the SHA-3 competition"},
    {choosing, '3', "rev3", "", set<&options::revision, 3U>, "CubeHash revision 3 (the default)"},
    {choosing, 0, "key-file", "FILE", &options::key_file, "read the key from FILE, which holds its bytes or its hex"},
    {choosing, 0, "nonce", "HEX", &options::nonce, "the 16-byte nonce of LeMac or PetitMac (default: zero)"},
    {choosing, 0, "part-size", "SIZE", &options::part_size, "part size of an S3 upload, in bytes or as 5M, 16MiB (default: 8M)"},

    {writing, 'b', "binary", "", set<&options::mode, marker::binary>, "mark names with '*'; the digest is the same"},
    {writing, 0, "tag", "", set_tag, "write lines of the form 'TAG (name) = digest'"},
    {writing, 't', "text", "", set<&options::mode, marker::text>, "mark names with a space (the default)"},
    {writing, 'z', "zero", "", &options::zero, "end records with NUL and do not escape names; with -c, read such records"},
    {writing, 0, "no-names", "", &options::no_names, "write digests alone"},
    {writing, 'o', "output", "FILE", &options::output, "write the manifest to FILE, whole or not at all"},

    {checking, 'c', "check", "", &options::check, "read manifests from the FILEs and check the files that they list"},
    {checking, 0, "expect", "DIGEST", &options::expect, "check one FILE against a pasted digest"},
    {checking, 0, "audit", "MANIFEST", &options::audit, "report files under DIR that are CHANGED, MISSING, NEW or MOVED"},
    {checking, 0, "ignore-missing", "", &options::ignore_missing, "skip listed files that do not exist"},
    {checking, 0, "quiet", "", set<&options::report, verbosity::quiet>, "do not print OK for each file"},
    {checking, 0, "status", "", set<&options::report, verbosity::status>, "print no results; the exit status tells"},
    {checking, 0, "strict", "", &options::strict, "fail on any improperly formatted line"},
    {checking, 'w', "warn", "", set<&options::report, verbosity::warn>, "name each improperly formatted line"},

    {naming, 'r', "recursive", "", &options::recursive, "hash the regular files under each directory (default: .), in sorted order"},
    {naming, 'C', "directory", "DIR", &options::directory, "resolve the names of the files to hash from DIR"},
    {naming, 0, "files-from", "FILE", &options::files_from, "take names from FILE, one to a line; - is standard input"},
    {naming, 0, "files0-from", "FILE", &options::files0_from, "the same, with each name ending in NUL"},

    {running, 'j', "jobs", "N", &options::jobs, "use N threads (default: the CPUs that this process may use)"},
    {running, 0, "sequential", "", &options::sequential, "read one file at a time, for tape and slow disks"},
    {running, 0, "no-progress", "", &options::no_progress, "show no progress on a terminal"},
    {running, 'h', "help", "", &options::help, "show this help and exit"},
    {running, 0, "version", "", &options::version, "show the version and the kernels chosen on this CPU, and exit"},
    {running, 0, "generate", "man|bash", &options::generate, ""},
});
// clang-format on

bool applies(const option& which, std::string_view algorithm) {
    const std::string_view name = which.name;
    return which.group != choosing || algorithm.empty() ||
           (algorithm == "lemac" && (name == "key-file" || name == "nonce")) ||
           (algorithm == "highwayhash" && (name == "key-file" || name == "length")) ||
           (algorithm == "cubehash" && (name == "length" || name.starts_with("rev")));
}

} // namespace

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
        {"Record a tree", name + " -r photos -o photos.sums"},
        {"Check the recorded files", name + " -c --quiet photos.sums"},
        {"Find new and moved files too", name + " --audit photos.sums photos"},
    };
    if (self.algorithm.empty()) {
        examples.push_back(
            {"Check an upload to S3", name + " -a s3-etag --expect ETAG backup.tar"});
    } else if (self.algorithm == "lemac" || self.algorithm == "highwayhash") {
        examples.push_back({"Authenticate with a key", name + " --key-file secret.key -r photos"});
    }
    return examples;
}

std::span<const std::string_view> algorithm_names() {
    static constexpr auto names = std::to_array<std::string_view>(
        {"md5", "sha1", "sha256", "lemac", "petitmac", "cubehash", "highwayhash", "s3-etag",
         "s3-sha1", "s3-sha256", "dropbox"});
    return names;
}

} // namespace sum
