#include "sum/tree/diff.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

namespace sum {
namespace {

using namespace std::chrono_literals;

enum class agreement : std::uint8_t { none_compared, same, differs };

bool meets(const record& other, const record& stated) {
    const bool sizes_agree =
        other.size == stated.size || std::max(other.size, stated.size) == record::unknown_size;
    return sizes_agree && other.digest != nullptr &&
           other.digest_bytes() == stated.digest_bytes() &&
           stated.how->counts_agree(stated.parts, other.parts);
}

// Each record of `stated` must be met by one of `others`, if those have its method at all.
agreement compare(const file_records& stated, const file_records& others) {
    agreement found = agreement::none_compared;
    for (const record& each : stated) {
        bool was_compared = false;
        bool was_met = false;
        for (const record& other : others) {
            if (other.how == each.how && each.how != nullptr) {
                was_compared = true;
                was_met = was_met || meets(other, each);
            }
        }
        if (was_compared && !was_met) {
            return agreement::differs;
        }
        found = was_compared && each.vouches ? agreement::same : found;
    }
    return found;
}

// A tree's records include the guesses at a part size, so only a manifest's must all be met.
agreement compare_content(const file_records& before, const file_records& after) {
    if (after.front().is_computed) {
        return compare(before, after);
    }
    const agreement backwards = compare(after, before);
    return before.front().is_computed || backwards == agreement::differs ? backwards
                                                                         : compare(before, after);
}

bool is_unreadable(const file_records& file) {
    return std::ranges::any_of(file, &record::is_unreadable);
}

status judge_pair(const file_records& before, const file_records& after) {
    const record& old = before.front();
    const record& now = after.front();
    switch (compare_content(before, after)) {
    case agreement::same:
        return status::unchanged;
    case agreement::differs:
        return old.size == now.size && is_same_time(old.modified, now.modified) ? status::corrupt
                                                                                : status::changed;
    default:
        return std::ranges::any_of(before, &record::vouches) ? status::uncompared : status::added;
    }
}

// Steps through one listing, and remembers what could not be read. Any of that may be a directory.
class cursor {
public:
    explicit cursor(const listing& all) : all_{all}, next_{all.records.begin()} {
        for (const record& each : all.records) {
            if (each.is_unreadable) {
                unreadable_.insert(each.key() == "." ? "" : without_slash(each.key()));
            }
        }
    }

    [[nodiscard]] bool at_end() const { return next_ == all_.records.end(); }
    [[nodiscard]] std::string_view key() const { return next_->key(); }

    [[nodiscard]] bool hides(std::string_view key) const {
        for (std::size_t end = 0; !unreadable_.empty() && end != std::string_view::npos;
             end = key.find('/', end + 1)) {
            if (unreadable_.contains(key.substr(0, end == 0 && key.starts_with('/') ? 1 : end))) {
                return true;
            }
        }
        return false;
    }

    file_records take(std::string_view key) {
        file_records file =
            !at_end() && next_->key() == key ? all_.file_at(next_) : file_records{next_, next_};
        next_ = file.end();
        return file;
    }

private:
    const listing& all_;
    std::deque<record>::const_iterator next_;
    std::set<std::string_view> unreadable_;
};

template <class Each>
void match_by_name(const listing& before, const listing& after, bool one_sided_only, Each each) {
    for (cursor old{before}, now{after}; !old.at_end() || !now.at_end();) {
        const std::string_view key =
            now.at_end() || (!old.at_end() && old.key() < now.key()) ? old.key() : now.key();
        difference file{status::unreadable, old.take(key), now.take(key)};
        if (file.after.empty() && file.before.front().is_set_aside) {
            file.found = status::set_aside;
        } else if (is_unreadable(file.before) || is_unreadable(file.after)) {
            file.found = status::unreadable;
        } else if (file.before.empty()) {
            file.found = old.hides(key) ? status::unreadable : status::added;
        } else if (file.after.empty()) {
            file.found = now.hides(key) ? status::unreadable : status::missing;
        } else if (one_sided_only) {
            continue;
        } else {
            file.found = judge_pair(file.before, file.after);
        }
        each(file);
    }
}

// The files that are missing, by content, to be taken as the origins of new ones. Indices keep it
// small, since a whole archive may have moved.
class origins {
public:
    origins(const listing& before, const listing& after)
        : before_{before}, is_taken_(before.records.size()) {
        match_by_name(before, after, true, [&](const difference& file) {
            for (auto each = file.before.begin(); each != file.before.end(); ++each) {
                if (file.found == status::missing && each->vouches && each->digest != nullptr) {
                    sources_.push_back({&*each, index_of(file.before)});
                }
            }
        });
        std::ranges::sort(sources_, {}, [](const source& each) {
            return std::pair{content_of(each), each.file};
        });
        rehearse(after);
    }

    [[nodiscard]] bool has_moved_away(const file_records& file) const {
        return will_be_taken_[index_of(file)];
    }

    std::optional<file_records> take_for(const file_records& added) {
        for (const record& each : added) {
            const auto alike =
                std::ranges::equal_range(sources_, content_of({&each}), {}, content_of);
            while (!alike.empty() && alike.front().tried < alike.size()) {
                const std::size_t index =
                    alike[static_cast<std::ptrdiff_t>(alike.front().tried++)].file;
                file_records file =
                    before_.file_at(before_.records.begin() + static_cast<std::ptrdiff_t>(index));
                if (!is_taken_[index] && compare_content(file, added) == agreement::same) {
                    is_taken_[index] = true;
                    return file;
                }
            }
        }
        return std::nullopt;
    }

private:
    struct source {
        const record* content;
        std::size_t file = 0;  // The index of its first record.
        std::size_t tried = 0; // How many from here on, with this content, have been.
    };

    static std::pair<const method*, std::string_view> content_of(const source& each) {
        return {each.content->how, each.content->digest_bytes()};
    }

    [[nodiscard]] std::size_t index_of(const file_records& file) const {
        return static_cast<std::size_t>(file.begin() - before_.records.begin());
    }

    // A file's old name may come before its new one, so this finds in advance which will be taken.
    void rehearse(const listing& after) {
        if (!sources_.empty()) {
            match_by_name(before_, after, true, [&](const difference& file) {
                if (file.is_new()) {
                    take_for(file.after);
                }
            });
        }
        for (source& each : sources_) {
            each.tried = 0;
        }
        will_be_taken_ = std::exchange(is_taken_, std::vector<bool>(is_taken_.size()));
    }

    const listing& before_;
    std::vector<source> sources_;
    std::vector<bool> will_be_taken_;
    std::vector<bool> is_taken_;
};

} // namespace

void diff(const listing& before, const listing& after,
          const std::function<void(const difference&)>& each) {
    std::optional<origins> found; // Most runs have no need of them.
    const auto missing = [&]() -> origins& {
        return found ? *found : found.emplace(before, after);
    };
    match_by_name(before, after, false, [&](const difference& file) {
        if (const auto origin = file.is_new() ? missing().take_for(file.after) : std::nullopt) {
            each({status::moved, *origin, file.after});
        } else if (file.found != status::missing || !missing().has_moved_away(file.before)) {
            each(file);
        }
    });
}

bool is_same_time(hashlanes::file_time a, hashlanes::file_time b) {
    // Those of NTFS, older calls and file systems, exFAT, and FAT.
    constexpr std::array<std::chrono::nanoseconds, 7> ticks{1ns, 100ns, 1us, 1ms, 10ms, 1s, 2s};
    const auto [earlier, later] = std::minmax({a.time_since_epoch(), b.time_since_epoch()});
    const std::uint64_t apart =
        static_cast<std::uint64_t>(later.count()) - static_cast<std::uint64_t>(earlier.count());
    return a != record::unknown_time && b != record::unknown_time &&
           std::ranges::any_of(ticks, [&](std::chrono::nanoseconds tick) {
               return apart < static_cast<std::uint64_t>(tick.count()) &&
                      (a.time_since_epoch() % tick == 0ns || b.time_since_epoch() % tick == 0ns);
           });
}

} // namespace sum
