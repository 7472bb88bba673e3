#include "files/opener.hpp"

#include "files/os/wait_detector.hpp"

#include <cerrno>

namespace hashlanes::files {
namespace {

using namespace std::chrono_literals;

constexpr auto slow_open = 1ms;
constexpr auto longest_errand_wait = 4ms;

std::error_code system_error(int error) {
    return error != 0 ? std::error_code{error, std::generic_category()} : std::error_code{};
}

bool has_plans(const file_request& request) {
    return !request.plans.empty() || request.choose_plans;
}

os::links links_of(const file_request& request) {
    return request.type == file_request::kind::regular ? os::links::refuse : os::links::follow;
}

// Records what a look at the file showed. False if that leaves nothing to read.
bool record(slot& next, int error, const os::file_info& info) {
    outcome& found = next.found;
    const bool is_regular = error == 0 && info.type == os::kind::regular;
    found.stamp = {is_regular ? info.size : 0, info.modified};
    found.identity = is_regular ? std::optional{info.identity} : std::nullopt;
    found.error = system_error(error);
    if (links_of(next.request) == os::links::refuse &&
        (error == 0 ? !is_regular : error == ELOOP)) {
        found.error = file_errc::not_regular;
    } else if (error == 0 && info.type == os::kind::directory && next.request.descriptor < 0) {
        found.error = system_error(EISDIR);
    }
    return !found.error;
}

void choose_plans(slot& next, std::optional<std::uint64_t> size) {
    if (next.request.choose_plans) {
        next.found.chosen_plans = next.request.choose_plans(size);
    }
}

} // namespace

void opener::run(errand& work) {
    std::uint64_t bytes_found = 0;
    os::wait_detector waits;
    clock::duration waited{};
    for (clock::time_point start = clock::now(); goes_on_with(work);) {
        if (work.may_open_folder) {
            enter_folder_of(std::span{work.slots}.subspan(work.begun));
        }
        slot& next = *work.slots[work.begun++];
        const fate became = begin(next, work);
        if (became == fate::finished) {
            work.finished.push_back(&next);
        } else if (became == fate::is_barrier) {
            work.barrier = &next;
        }
        bytes_found += next.found.stamp.size;

        const clock::time_point now = clock::now();
        if (const auto taken = now - std::exchange(start, now);
            !work.in_turn && waits.has_waited(taken)) {
            ++work.slow;
            waited += taken;
            work.tired = waited > longest_errand_wait && 4 * work.slow >= work.begun;
            if (!work.tired && !next.found.digests.empty() && work.slow >= 2) {
                read_ahead(std::span{work.slots}.subspan(work.begun));
                start = clock::now();
            }
        }
    }
    folder_ = {}; // By the next errand, another directory may have its name.
    batch_.hash();
    pool_.note_found(work.begun, bytes_found);
    pool_.note_read(std::exchange(bytes_read_, 0));
}

bool opener::goes_on_with(const errand& work) const {
    const std::size_t left = work.slots.size() - work.begun;
    // A short last batch would leave lanes idle, so its files go back for the next errand.
    const bool is_rest_short = batch_.is_full() && 4 * left < 3 * batch_.files();
    return left != 0 && !is_rest_short && work.opened.size() < work.may_open && !work.tired &&
           work.barrier == nullptr && !pool_.is_wasted(*work.slots[work.begun]);
}

// One thread can keep a local disk busy by asking for many files before it reads them, which costs
// far less than a thread for each. It is no help where opening a file is what takes the time.
void opener::read_ahead(std::span<slot* const> coming) {
    for (slot* each : coming) {
        const file_request& request = each->request;
        if (request.unless || !has_plans(request) || std::exchange(each->is_read_ahead, true)) {
            continue;
        }
        const clock::time_point start = clock::now();
        os::file opened;
        os::file_info seen;
        const bool may_open = request.type != file_request::kind::unknown ||
                              (os::inspect(request.path, seen, os::links::follow, folder_) == 0 &&
                               seen.type == os::kind::regular);
        if (may_open && opened.open_regular(request.path, links_of(request), folder_) == 0) {
            opened.read_ahead(0, batch::largest_file);
        }
        if (clock::now() - start > slow_open) {
            return;
        }
    }
}

// That pays if a good many files are in it.
void opener::enter_folder_of(std::span<slot* const> coming) {
    constexpr std::size_t many = 16;
    const std::string& path = coming[0]->request.path;
    if (coming.size() < many || (!folder_.path().empty() && path.starts_with(folder_.path()) &&
                                 path.find('/', folder_.path().size()) == std::string::npos)) {
        return;
    }
    const std::string_view wanted = std::string_view{path}.substr(0, path.rfind('/') + 1);
    if (!wanted.empty() && coming[many - 1]->request.path.starts_with(wanted)) {
        folder_ = {};
        folder_ = os::folder{wanted};
    }
}

opener::fate opener::begin(slot& next, errand& work) {
    const file_request& request = next.request;
    if (request.descriptor >= 0 || (request.type != file_request::kind::unknown &&
                                    has_plans(request) && !work.in_turn && !request.unless)) {
        return open(next, std::nullopt, work);
    }
    // Merely opening a FIFO or a tape has effects, so look first.
    os::file_info seen;
    const int error = os::inspect(request.path, seen, links_of(request), folder_);
    if (!record(next, error, seen) || !has_plans(request) ||
        (next.found.identity && request.unless == next.found.stamp)) {
        return fate::finished;
    }
    return next.found.identity || work.in_turn ? open(next, seen, work) : fate::is_barrier;
}

opener::fate opener::open(slot& next, const std::optional<os::file_info>& seen, errand& work) {
    const file_request& request = next.request;
    const bool is_borrowed = request.descriptor >= 0;
    os::file opened = os::file::borrowed(request.descriptor);
    os::file_info now;
    if (!is_borrowed) {
        const int error = work.in_turn
                              ? opened.open(request.path)
                              : opened.open_regular(request.path, links_of(request), folder_);
        if (error != 0) {
            record(next, error, now);
            return fate::finished;
        }
    }
    // A file that claims to be empty may be one of those in /proc that can be read only once.
    const bool may_be_small = !seen || (seen->size != 0 && seen->size <= batch::largest_file);
    if (may_be_small && !work.in_turn && read_whole(next, opened, seen)) {
        return fate::finished;
    }

    // The baseline is from after the open, which makes a network file system ask its server.
    const int error = opened.inspect(now);
    if (!record(next, error, now)) {
        return fate::finished;
    }
    if (!next.found.identity && !work.in_turn) {
        return fate::is_barrier;
    }
    reader source{std::move(opened), now, is_borrowed};
    choose_plans(next, source.size() != 0 ? std::optional{source.size()} : std::nullopt);
    work.opened.push_back(std::make_shared<long_file>(next, std::move(source)));
    return fate::passed_on;
}

// The quick way for a small file: read, and only then look at it. False on any doubt, which
// leaves it to the way of long files to tell what is wrong.
bool opener::read_whole(slot& next, const os::file& opened, std::optional<os::file_info> before) {
    os::file_info now;
    const std::span<std::byte> space = batch_.space();
    for (int attempt = 0; attempt < 2; ++attempt, before = now) {
        if (before) {
            let_writes_end(opened, *before);
        }
        const file_time read_from = os::file_clock();
        const os::read_result got = opened.read_at(0, space);
        if (got.error != 0 || got.size == space.size() || opened.inspect(now) != 0 ||
            now.type != os::kind::regular || now.size != got.size) {
            return false;
        }
        if (has_long_been_still(now, read_from) ||
            (before && compare(*before, now, got.size) == change::none)) {
            record(next, 0, now);
            choose_plans(next, got.size);
            if (!batch::can_take(next.plans(), got.size)) {
                return false;
            }
            batch_.add(next, got.size);
            bytes_read_ += got.size;
            return true;
        }
    }
    return false;
}

} // namespace hashlanes::files
