#include "sum/engine/input.hpp"

#include "sum/text.hpp"

#include <algorithm>
#include <cerrno>

namespace sum {
namespace {

// Long enough that a disk spends its time reading, not seeking between lanes.
constexpr std::uint64_t run_size = 8 << 20;

fault reason_to_skip(const task& wanted, os::identity id, const engine_settings& settings) {
    for (const manifest_file& each : settings.manifests) {
        if (each.id != id) {
            continue;
        }
        if (!wanted.found_by_walk && each.if_named != fault::none) {
            return each.if_named;
        }
        if (wanted.found_by_walk &&
            (each.real_path.empty() ||
             each.real_path == os::without_links(settings.path_of(wanted.name)))) {
            return fault::excluded;
        }
    }
    return fault::none;
}

} // namespace

int input::locate(const engine_settings& settings, std::string& path) {
    const auto try_name = [&](const std::string& name) {
        path = task_->outside_base ? name : settings.path_of(name);
        return os::inspect(path, before_);
    };
    int error = try_name(task_->name);
    if (error == ENOENT && task_->maybe_marked) {
        error = try_name(task_->name.substr(1));
    }
    if (error == ENOENT && task_->maybe_padded) {
        error = try_name(std::string{trimmed(task_->name)});
    }
    if ((error == ENOENT || error == ENAMETOOLONG) && task_->maybe_windows) {
        std::string name = task_->name;
        std::ranges::replace(name, '\\', '/');
        const int second_error = try_name(name);
        error = second_error == ENOTDIR ? error : second_error;
    }
    return error;
}

input::state input::open(const engine_settings& settings, bool in_turn) {
    int error = 0;
    if (task_->is_standard_input()) {
        file_ = os::file::standard_input();
        error = file_.inspect(before_);
        start_ = is_regular() ? file_.position() : 0;
    } else if (task_->found_by_walk) {
        error = file_.open(settings.path_of(task_->name));
        error = error != 0 ? error : file_.inspect(before_);
    } else {
        std::string path;
        error = locate(settings, path);
        if (error == 0 && (is_regular() || (in_turn && before_.type == os::kind::other))) {
            error = file_.open(path);
        }
    }

    if (error != 0 || (before_.type == os::kind::directory && !task_->is_standard_input())) {
        fail(fault::cannot_open, error != 0 ? error : EISDIR);
        return state::failed;
    }
    if (const fault reason = reason_to_skip(*task_, before_.id, settings); reason != fault::none) {
        fail(reason);
        return state::failed;
    }
    return is_regular() ? state::regular : state::must_wait_its_turn;
}

os::read_result input::fill_at(std::uint64_t offset, std::span<std::byte> to) const {
    std::size_t filled = 0;
    while (filled < to.size()) {
        const os::read_result got = file_.read_at(start_ + offset + filled, to.subspan(filled));
        filled += got.size;
        // A read that stops short just where the file was said to end has found that end.
        if (got.size == 0 || offset + filled == size()) {
            return {filled, got.error};
        }
    }
    return {filled, 0};
}

os::read_result input::fill_in_long_runs(std::uint64_t offset, std::uint64_t end,
                                         std::span<std::byte> to, std::uint64_t& prepared) const {
    end = std::min(end, size());
    os::read_result cached;
    if (offset >= prepared && offset < end) { // Advice on cached pages would slow a warm run.
        cached = file_.read_cached_at(start_ + offset, to);
        if (cached.size == to.size() || offset + cached.size == size()) {
            return cached;
        }
        prepared = std::min(offset + run_size, end);
        file_.read_ahead(start_ + offset, prepared - offset);
    }
    const os::read_result rest = fill_at(offset + cached.size, to.subspan(cached.size));
    return {cached.size + rest.size, rest.error};
}

input::change input::changes(std::uint64_t bytes_read) const {
    os::file_info after;
    if (file_.inspect(after) != 0) {
        return change::damaged;
    }
    if (after.size != before_.size) {
        return after.size > before_.size && bytes_read >= size() ? change::perhaps
                                                                 : change::damaged;
    }
    // Files in /proc have no size, and times that say nothing of their content.
    if (after.size == 0) {
        return change::none;
    }
    if (after.modified != before_.modified) {
        return change::damaged;
    }
    return after.touched != before_.touched ? change::perhaps : change::none;
}

bool input::notice_replacement() {
    os::file_info opened;
    const bool replaced = file_.inspect(opened) == 0 && opened.id != before_.id;
    before_ = replaced ? opened : before_;
    return replaced;
}

void input::leave_at(std::uint64_t offset) const {
    if (task_->is_standard_input()) {
        file_.seek(start_ + offset);
    }
}

void input::rewind() const {
    if (is_regular() && size() != 0) {
        file_.seek(start_);
    }
}

void input::fail(fault problem, int error) const {
    task_->result.problem = problem;
    task_->result.error = error;
}

long_input::long_input(input&& opened, cut at) : input{std::move(opened)}, cut_{at} {
    if (in_parts()) {
        parts_.emplace(*owner().how);
    }
}

std::optional<long_input::totals> long_input::end_part(std::uint64_t index,
                                                       const hashlanes::any_digest& digest,
                                                       int error, bool cut_short) {
    if (!parts_) {
        return totals{{digest}, error, false};
    }
    const std::scoped_lock lock{mutex_};
    error_ = error_ != 0 ? error_ : error;
    cut_short_ = cut_short_ || cut_short;
    early_parts_.emplace(index, digest);
    while (const auto next = early_parts_.extract(parts_->size())) {
        parts_->add(next.mapped());
    }
    if (parts_->size() < part_count()) {
        return std::nullopt;
    }
    return totals{parts_->finish(), error_, cut_short_};
}

} // namespace sum
