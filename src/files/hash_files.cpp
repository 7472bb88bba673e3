#include <hashlanes/files.hpp>

#include "files/buffer.hpp"
#include "files/lanes.hpp"
#include "files/opener.hpp"
#include "files/pool.hpp"

namespace hashlanes {
namespace files {
namespace {

// What every thread does.
void work(pool& shared, role who, std::size_t number) {
    // Where there are many scouts, each has few files at a time.
    const std::size_t for_scout = number < 40 ? 3 * batch::least_memory : batch::least_memory;
    const buffer memory{who == role::worker ? lanes::memory_size : for_scout};
    opener files{shared, memory.bytes()};
    lanes running{shared, memory.bytes()};
    for (;;) {
        errand next;
        const pool::found got = shared.claim(who, running.streams(), next);
        if (got == pool::found::the_end) {
            return;
        }
        if (got == pool::found::nothing_now) {
            running.advance(false);
        } else if (!next.slots.empty()) {
            files.run(next);
            shared.settle(next);
            if (next.opened.empty()) { // Or else fill the lanes with those first.
                running.advance(true);
            }
        }
    }
}

class path_feed : public file_feed {
public:
    path_feed(std::span<const digest_plan> plans,
              const std::function<bool(std::string& path)>& next_path,
              const std::function<void(const file_result&)>& on_result)
        : plans_{plans}, next_path_{next_path}, on_result_{on_result} {}

    supply next(file_request& request, bool /*may_wait*/) override {
        request.plans = plans_;
        return next_path_(request.path) ? supply::ready : supply::exhausted;
    }

    void deliver(const file_result& result) override { on_result_(result); }

private:
    std::span<const digest_plan> plans_;
    const std::function<bool(std::string& path)>& next_path_;
    const std::function<void(const file_result&)>& on_result_;
};

class file_category : public std::error_category {
public:
    [[nodiscard]] const char* name() const noexcept override { return "hashlanes::files"; }

    [[nodiscard]] std::string message(int which) const override {
        return which == static_cast<int>(file_errc::changed)
                   ? "the file was cut short or rewritten while it was read"
                   : "it is no longer a regular file";
    }
};

} // namespace
} // namespace files

std::error_code make_error_code(file_errc which) noexcept {
    static const files::file_category category;
    return {static_cast<int>(which), category};
}

std::size_t hash_files(file_feed& feed, const file_options& options) {
    return files::pool{feed, options, files::work}.run();
}

std::size_t detail::hash_paths(std::span<const any_algorithm> algorithms,
                               const std::function<bool(std::string& path)>& next_path,
                               const std::function<void(const file_result&)>& on_result,
                               const file_options& options, std::span<const std::byte> nonce) {
    std::vector<digest_plan> plans;
    for (const any_algorithm& each : algorithms) {
        plans.push_back({&each, each.nonce_size() != 0 ? nonce : std::span<const std::byte>{}});
        check_nonce(each, plans.back().nonce.size());
    }
    files::path_feed feed{plans, next_path, on_result};
    return hash_files(feed, options);
}

} // namespace hashlanes
