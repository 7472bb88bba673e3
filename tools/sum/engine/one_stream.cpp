#include "sum/engine/one_stream.hpp"

#include "sum/engine/relay.hpp"

#include <algorithm>

namespace sum {
namespace {

// Below this, a second thread costs more to start than it saves.
constexpr std::uint64_t worth_a_thread = 4 << 20;

os::read_result fill(const os::file& source, std::span<std::byte> to, progress& meter) {
    os::read_result total;
    while (total.size < to.size()) {
        const os::read_result got = source.read(to.subspan(total.size));
        if (got.size == 0) {
            return {total.size, got.error};
        }
        total.size += got.size;
        meter.read(got.size);
    }
    return total;
}

bool still_starts_with(const input& source, cut at, const checksum& value, std::uint64_t size,
                       std::span<std::byte> scratch) {
    digester again{*source.owner().how, at};
    for (std::uint64_t offset = 0; offset < size; offset += scratch_size) {
        const auto chunk =
            scratch.first(std::min<std::uint64_t>(size - offset, scratch_size) & SIZE_MAX);
        again.update(chunk.first(source.fill_at(offset, chunk).size));
    }
    return again.finish().digest == value.digest;
}

} // namespace

void hash_to_the_end(const input& source, const reading_context& with) {
    task& owner = source.owner();
    const method& how = *owner.how;
    const std::vector<cut> cuts = cuts_for(how, owner.expected, std::nullopt);
    std::vector<digester> digesters;
    digesters.reserve(cuts.size());
    for (const cut at : cuts) {
        digesters.emplace_back(how, at);
    }

    source.rewind();
    std::uint64_t size = 0;
    const relay_job job{
        [&](std::uint64_t, std::span<std::byte> to) { return fill(source.file(), to, with.meter); },
        [&](std::span<const std::byte> chunk) {
            size += chunk.size();
            if (exceeds_part_limit(how, cuts.back(), size)) {
                return false;
            }
            for (digester& each : digesters) {
                each.update(chunk);
            }
            return true;
        },
        false};

    os::read_result got;
    for (bool more = true; more;) {
        if (size == scratch_size) {
            source.file().enlarge_pipe();
        }
        if (size == worth_a_thread && with.queue.borrow_thread()) {
            got.error = relay(job);
            with.queue.return_thread();
            break;
        }
        got = job.read(size, with.scratch);
        more = job.consume(with.scratch.first(got.size)) && got.size == scratch_size;
    }

    if (got.error != 0) {
        return source.fail(fault::cannot_read, got.error);
    }
    if (exceeds_part_limit(how, cuts.back(), size)) {
        return source.fail(fault::too_many_parts);
    }
    std::size_t best = 0;
    while (best + 1 < cuts.size() && !how.matches(owner.expected, digesters[best].finish())) {
        ++best;
    }
    owner.result.read_once = !source.is_regular();
    record_if_stable(source, cuts[best], digesters[best].finish(), size, with);
}

bool finish_with_help(stream& lone, const reading_context& with) {
    if (lone.remaining() < worth_a_thread || !with.queue.borrow_thread()) {
        return false;
    }
    const std::uint64_t start = lone.offset;
    lone.error = relay({[&](std::uint64_t offset, std::span<std::byte> to) {
                            const std::uint64_t at = start + offset;
                            return lone.source->fill_at(at, to.first(lone.wanted(at, to.size())));
                        },
                        [&](std::span<const std::byte> chunk) {
                            lone.hasher.update(chunk);
                            lone.offset += chunk.size();
                            with.meter.read(chunk.size());
                            return true;
                        },
                        true});
    with.queue.return_thread();
    lone.ended = true;
    return true;
}

void record_if_stable(const input& source, cut at, const checksum& value, std::uint64_t size,
                      const reading_context& with) {
    const input::change change = source.is_regular() ? source.changes(size) : input::change::none;
    if (change == input::change::damaged ||
        (change == input::change::perhaps &&
         !still_starts_with(source, at, value, size, with.scratch))) {
        return source.fail(fault::changed);
    }
    source.owner().result.actual = value;
    source.owner().result.part_size = at.applies_to(size) ? at.part_size : 0;
}

} // namespace sum
