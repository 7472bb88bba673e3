#include "sum/commands/tree_feed.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sum {

std::size_t most_listers(const options& given) {
    if (given.sequential) {
        return 0;
    }
    return given.jobs != 0 ? given.jobs / 4 : 32;
}

void walk_as_described(tree& where, const std::optional<description>& described) {
    if (described) {
        where.follows_links = where.follows_links || described->follows_links;
        add_globs_below("./", described->excludes, where.recorded_excludes);
        where.recorded_includes = described->includes;
    }
}

std::optional<own_file> own_file_at(const std::string& path) {
    const auto identity = os::identity_of(path);
    return identity ? std::optional{own_file{*identity, path == "-" ? "" : os::without_links(path)}}
                    : std::nullopt;
}

tree_feed::tree_feed(const invocation& asked, const tree& where, inputs& source)
    : feed{asked}, where_{where},
      redirected_output_{where.is_walked ? os::identity_of(os::standard_output()) : std::nullopt},
      files_{source} {}

void tree_feed::mention_links() const {
    const std::uint64_t count = files_.links_left_out();
    if (count != 0 && run().given.report != verbosity::status &&
        run().given.report != verbosity::quiet) {
        run().out.message(fmt::format("note: {} symbolic link{} left out; -L follows links", count,
                                      count == 1 ? " was" : "s were"));
    }
}

hashlanes::file_request& tree_feed::request(found_file file) {
    return feed::request(file.name == "-" ? "-" : where_.base.path_of(std::move(file.name)),
                         file.is_walked && !file.is_link);
}

bool tree_feed::is_own_file(const hashlanes::file_result& result) const {
    const auto is_it = [&](const own_file& each) {
        return each.identity == result.identity &&
               (each.real_path.empty() ||
                each.real_path == os::without_links(std::string{result.path}));
    };
    return result.identity &&
           (result.identity == redirected_output_ || std::ranges::any_of(where_.own_files, is_it));
}

std::optional<hashlanes::file_time> settled_time(const hashlanes::file_result& result,
                                                 hashlanes::file_time before_reading) {
    constexpr std::chrono::seconds longest_tick{2}; // FAT's.
    const bool is_settled = result.identity && result.modified < before_reading - longest_tick;
    return is_settled ? std::optional{result.modified} : std::nullopt;
}

} // namespace sum
