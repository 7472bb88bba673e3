#include "files/lanes.hpp"

#include "files/pool.hpp"
#include "files/relay.hpp"

#include <algorithm>

namespace hashlanes::files {
namespace {

constexpr std::size_t largest_chunk = 256 << 10;
// Below these, another thread costs more to start than it saves.
constexpr std::uint64_t worth_sharing = 1 << 20;
constexpr std::uint64_t worth_a_relay = 4 << 20;
constexpr std::uint64_t huge_file = 64 << 20;

std::vector<std::span<track>> by_algorithm(std::span<track> tracks) {
    std::vector<std::span<track>> groups;
    for (auto first = tracks.begin(); first != tracks.end(); first += std::ssize(groups.back())) {
        groups.emplace_back(first, std::ranges::upper_bound(first, tracks.end(), first->algorithm(),
                                                            {}, &track::algorithm));
    }
    return groups;
}

} // namespace

void lanes::advance(bool may_fill) {
    for (std::size_t rounds = rounds_due(may_fill); rounds > 0 && !streams_.empty(); --rounds) {
        if (may_fill || streams_.size() > 1 || !relay_lone_stream()) {
            round();
        }
        retire();
        if (rounds > 1) {
            pool_.serve_feed();
        }
    }
}

// Streams wait for the lanes to fill while small files keep coming, but not for ever, and a huge
// one hardly at all: it would end long after everything else.
std::size_t lanes::rounds_due(bool may_fill) {
    std::uint64_t total = 0;
    bool has_huge = false;
    for (const stream& each : streams_) {
        total += each.remaining();
        has_huge = has_huge || (each.remaining() >= huge_file && each.part.end == end_of_file);
    }
    if (total >= worth_sharing) {
        pool_.share(streams_);
    }
    if (!may_fill) {
        return 1;
    }
    if (has_huge) {
        return 64;
    }
    return ++times_held_back_ % 64 == 0 ? 1 : 0;
}

void lanes::round() {
    const std::size_t chunk = std::min(chunks_size / streams_.size() / 4096 * 4096, largest_chunk);
    for (std::size_t i = 0; i < streams_.size(); ++i) {
        stream& each = streams_[i];
        const auto space = memory_.subspan(i * (chunk + stagger), chunk);
        const bool in_turns = streams_.size() > 1 || each.file->digests().range_count() > 1;
        const std::size_t size = fill(each, each.offset, space, in_turns, true);
        mixer_.add(each.part.tracks, each.offset, space.first(size));
        if (each.offset == 0 && size == chunk && !each.file->source().is_regular()) {
            each.file->source().file().enlarge_pipe();
        }
        each.offset += size;
        each.ended = size < chunk || each.offset == each.part.end;
    }
    mixer_.run();
}

// One thread can read while another hashes, and each algorithm can have a thread.
bool lanes::relay_lone_stream() {
    stream& lone = streams_[0];
    const reader& source = lone.file->source();
    if ((source.is_regular() ? lone.remaining() : lone.offset) < worth_a_relay) {
        return false;
    }
    const std::vector<std::span<track>> groups = by_algorithm(lone.part.tracks);
    const std::size_t partners = pool_.borrow_threads(groups.size());
    if (partners == 0) {
        return false;
    }
    std::vector<chunk_mixer> mixers(groups.size());
    // A chunk of such a file may be read twice, so it counts as progress when it is hashed.
    const bool in_parallel = source.is_seekable();
    const relay_result ran =
        relay({[&](std::uint64_t offset, std::span<std::byte> to) {
                   const std::size_t size =
                       fill(lone, lone.offset + offset, to, false, !in_parallel);
                   pool_.serve_feed();
                   return size;
               },
               in_parallel,
               [&](std::size_t group, std::uint64_t offset, std::span<const std::byte> chunk) {
                   mixers[group].add(groups[group], lone.offset + offset, chunk);
                   mixers[group].run();
                   pool_.note_read(in_parallel && group == 0 ? chunk.size() : 0);
               },
               groups.size(), [&] { return pool_.has_work_waiting(); }},
              partners);
    pool_.return_threads(partners);
    lone.offset += ran.size;
    lone.ended = ran.ended;
    return true;
}

// Fills `to`, unless the range or the file ends first, or reading on has no point.
std::size_t lanes::fill(stream& from, std::uint64_t offset, std::span<std::byte> to, bool in_turns,
                        bool is_progress) {
    long_file& file = *from.file;
    reader& source = file.source();
    const std::uint64_t end = from.part.end;
    to = to.first(std::min<std::uint64_t>(end - std::min(offset, end), to.size()) & SIZE_MAX);

    std::size_t filled = 0;
    while (filled < to.size() && !file.has_failed() &&
           !(filled != 0 && source.ends_at(offset + filled))) {
        if (pool_.is_wasted(file.owner())) {
            file.fail(std::make_error_code(std::errc::operation_canceled));
            break;
        }
        os::read_result got;
        if (std::exchange(in_turns, false)) {
            got.size = source.read_cached(offset, end, to, from.prepared);
        }
        got = got.size != 0 ? got : source.read_at(offset + filled, to.subspan(filled));
        if (got.error != 0) {
            file.fail({got.error, std::generic_category()});
        }
        if (got.size == 0) {
            break;
        }
        filled += got.size;
        pool_.note_read(is_progress ? got.size : 0);
        // A pipe may take its time, and a person who types wants no progress line in the way.
        if (!source.is_regular() && filled < to.size() && !source.is_terminal()) {
            pool_.serve_feed();
        }
    }
    return filled;
}

void lanes::retire() {
    for (std::size_t i = streams_.size(); i-- > 0;) {
        if (!streams_[i].ended) {
            continue;
        }
        std::swap(streams_[i], streams_.back());
        stream done = std::move(streams_.back());
        streams_.pop_back();
        const long_file::next_step next = done.file->end_range(done.part, done.offset);
        if (next == long_file::next_step::read_again) {
            pool_.read_again(std::move(done.file));
        } else if (next == long_file::next_step::finished) {
            pool_.finish(std::move(done.file));
        }
    }
}

} // namespace hashlanes::files
