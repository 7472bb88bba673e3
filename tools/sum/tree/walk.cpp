#include "sum/tree/walk.hpp"

#include "files/os/wait_detector.hpp"
#include "sum/os/system.hpp"

#include <chrono>
#include <system_error>

namespace sum {
namespace {

// How far listers may get ahead of the walk.
struct horizon {
    std::ptrdiff_t folders = 256;
    std::ptrdiff_t children = 16'384;
};

// In the order in which the walk will come to them.
folder* first_unlisted(const folder& within, horizon& left) { // NOLINT(misc-no-recursion)
    for (const auto& each : std::span{within.subfolders}.subspan(within.next_subfolder)) {
        if (--left.folders < 0 || left.children < 0) {
            break;
        }
        if (each->reached == folder::stage::unlisted) {
            return each.get();
        }
        if (each->reached == folder::stage::listed) {
            left.children -= std::ssize(each->children);
            if (folder* const deeper = first_unlisted(*each, left)) {
                return deeper;
            }
        }
    }
    return nullptr;
}

} // namespace

walk::walk(walk_rules rules) : name_{rules.name}, rules_{std::move(rules)} { enter(top_); }

walk::~walk() {
    {
        const guard lock{mutex_};
        has_ended_ = true;
    }
    moved_on_.notify_all();
    for (std::thread& each : listers_) {
        each.join();
    }
}

std::optional<found_file> walk::next() {
    for (;;) {
        folder& here = *current_;
        if (here.error != 0) {
            return found_file{name_, std::exchange(here.error, 0), true};
        }
        if (here.next_child < here.children.size()) {
            const folder::child& found = here.children[here.next_child++];
            if (!found.name.ends_with('/')) {
                std::string name;
                name.reserve(name_.size() + found.name.size());
                return found_file{std::move(name.append(name_).append(found.name)), found.error,
                                  true, found.is_link};
            }
            name_ += found.name;
            enter(*here.subfolders[here.next_subfolder]);
        } else if (here.parent == nullptr) {
            return std::nullopt;
        } else {
            name_.resize(name_.size() - here.as_child->name.size());
            const guard lock{mutex_};
            current_ = here.parent;
            current_->subfolders[current_->next_subfolder - 1].reset();
        }
    }
}

void walk::enter(folder& next) {
    guard lock{mutex_};
    if (next.reached == folder::stage::unlisted) {
        os::wait_detector waits;
        const auto start = std::chrono::steady_clock::now();
        list(next, lock);
        const bool was_slow = waits.has_waited(std::chrono::steady_clock::now() - start);
        slowness_ = was_slow ? slowness_ + 4 : std::max(slowness_ - 1, 0);
        if (slowness_ > 8 && !std::exchange(has_tried_listers_, true)) {
            start_listers();
        }
    }
    listed_.wait(lock, [&] { return next.reached == folder::stage::listed || failure_; });
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    if (next.parent != nullptr) {
        ++next.parent->next_subfolder;
    }
    current_ = &next;
    links_left_out_ += next.links_left_out;
    moved_on_.notify_one();
}

void walk::list(folder& which, guard& lock) {
    which.reached = folder::stage::being_listed;
    moved_on_.notify_one(); // There may be more to list.
    lock.unlock();
    which.list(rules_);
    lock.lock();
    which.reached = folder::stage::listed;
    listed_.notify_one();
}

folder* walk::next_unlisted() const {
    horizon left;
    for (const folder* level = current_; level != nullptr && left.folders > 0;
         level = level->parent) {
        if (folder* const found = first_unlisted(*level, left)) {
            return found;
        }
    }
    return nullptr;
}

void walk::list_ahead() {
    guard lock{mutex_};
    try {
        while (!has_ended_) {
            folder* const next = next_unlisted();
            next != nullptr ? list(*next, lock) : moved_on_.wait(lock);
        }
    } catch (...) { // A listing runs without the lock.
        lock.lock();
        failure_ = std::current_exception();
        listed_.notify_one();
    }
}

// Hashing keeps half of the spare descriptors, and a long path takes two.
void walk::start_listers() {
    const std::size_t count = std::min({rules_.most_listers, os::spare_descriptors() / 16,
                                        std::size_t{os::affordable_threads() / 8}});
    try {
        while (listers_.size() < count) {
            listers_.emplace_back([this] { list_ahead(); });
        }
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): the walk can do it all.
    }
}

} // namespace sum
