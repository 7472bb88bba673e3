#pragma once

// Hashes files across threads and SIMD lanes. Link to hashlanes::files.

#include <hashlanes/any.hpp> // IWYU pragma: export

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <vector>

HASHLANES_BEGIN_HIDDEN
namespace hashlanes {

/// What can go wrong with a file, besides the system's errors in `std::generic_category()`.
enum class file_errc : std::uint8_t {
    changed = 1, ///< It was cut short or rewritten while it was read.
    not_regular, ///< It was listed as a regular file, and is now something else.
};

[[nodiscard]] HASHLANES_API std::error_code make_error_code(file_errc which) noexcept;

using file_time = std::chrono::sys_time<std::chrono::nanoseconds>;

struct HASHLANES_TYPE file_stamp {
    std::uint64_t size = 0;
    file_time modified{};

    bool operator==(const file_stamp&) const = default;
};

/// Two paths with the same identity lead to the same file.
struct HASHLANES_TYPE file_identity {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;

    bool operator==(const file_identity&) const = default;
};

namespace detail {

constexpr std::uint64_t divided_up(std::uint64_t size, std::uint64_t step) noexcept {
    return size == 0 ? 0 : (size - 1) / step + 1;
}

} // namespace detail

/// One digest to take of a file. What it points to must outlive the call of `hash_files`.
struct HASHLANES_TYPE digest_plan {
    const any_algorithm* algorithm = nullptr;
    std::span<const std::byte> nonce{};
    /// Unless 0, the file is cut into parts of this size, and the digest is that of their digests.
    std::uint64_t part_size = 0;
    /// A longer file gets an empty digest. For pipes, whose size is not known in advance.
    std::uint64_t size_limit = UINT64_MAX;

    /// How many parts a file of `size` bytes has; 0 if it is not cut.
    [[nodiscard]] HASHLANES_HIDDEN constexpr std::uint64_t
    parts_of(std::uint64_t size) const noexcept {
        return part_size == 0 ? 0 : detail::divided_up(size, part_size);
    }
};

/// What became of one file. Its views last until the call that received it returns.
struct HASHLANES_TYPE file_result {
    std::size_t index = 0; ///< Its place among the paths.
    std::string_view path;
    std::error_code error;
    std::span<const any_digest> digests; ///< One for each plan; none after an error.
    std::span<const digest_plan> plans;
    std::uint64_t size = 0; ///< How many bytes the digests cover.
    file_time modified{};
    std::optional<file_identity> identity; ///< Of a regular file that was found.
};

struct HASHLANES_TYPE file_options {
    /// The most threads to use, the caller's included. With 0 there is one for each usable CPU, and
    /// more while slow storage makes them wait.
    unsigned threads = 0;
    /// Reads one file at a time from start to end, for tape.
    bool sequential = false;
    /// Once a stop is requested, no further result is delivered.
    std::stop_token stop{};
};

struct HASHLANES_TYPE file_request {
    enum class kind : std::uint8_t {
        unknown,      ///< Links are followed. A pipe or device is read when its turn comes.
        safe_to_open, ///< The same, but it is known to be neither, which spares a look at it.
        regular,      ///< A directory listed it as a regular file. Anything else is an error.
    };
    using planner = std::function<std::vector<digest_plan>(std::optional<std::uint64_t> size)>;

    std::string path;    ///< Bytes; UTF-8 on Windows.
    int descriptor = -1; ///< If set, it is read in place of `path`, from its offset, and left open.
    kind type = kind::unknown;
    /// With neither `plans` nor `choose_plans`, the file is looked at and not opened.
    std::span<const digest_plan> plans{};
    /// Called on any thread once the size is known. A pipe has none.
    planner choose_plans{};
    /// A file that still has this stamp is not opened, and gets no digests.
    std::optional<file_stamp> unless{};
};

struct HASHLANES_TYPE file_progress {
    std::uint64_t bytes_read = 0;
    std::uint64_t files_found = 0; ///< Those whose size is known, read or not.
    std::uint64_t bytes_found = 0;
};

/// Supplies requests as they are needed and takes their results, in the same order. Its functions
/// are called on any of the threads, but one call at a time.
class HASHLANES_TYPE file_feed {
public:
    enum class supply : std::uint8_t { ready, not_yet, exhausted };

    virtual ~file_feed() = default;

    /// Fills in the next request. It may wait for input only if `may_wait`, which is true when
    /// every earlier result has been delivered; otherwise it says `not_yet`.
    virtual supply next(file_request& request, bool may_wait) = 0;
    virtual void deliver(const file_result& result) = 0;
    /// Called often while work goes on.
    virtual void progress(const file_progress& /*so_far*/) {}
    /// Called before a pipe or device is read, whose writer may be waiting for earlier results.
    virtual void before_waiting() {}
};

/// Runs until the feed is exhausted or a stop is requested, and returns the number of results. An
/// exception from the feed ends the work, and is rethrown here.
HASHLANES_API std::size_t hash_files(file_feed& feed, const file_options& options = {});

namespace detail {

// A std::filesystem::path, or anything that views as text.
template <class Path>
std::string path_bytes(const Path& path) {
    if constexpr (requires { path.u8string(); }) {
        const auto text = path.u8string();
        return {text.begin(), text.end()};
    } else {
        return std::string{std::string_view{path}};
    }
}

HASHLANES_API std::size_t hash_paths(std::span<const any_algorithm> algorithms,
                                     const std::function<bool(std::string& path)>& next_path,
                                     const std::function<void(const file_result&)>& on_result,
                                     const file_options& options, std::span<const std::byte> nonce);

} // namespace detail

/// Reads each of `paths` once, and calls `on_result` with its digest under each of `algorithms`:
/// in order, and one call at a time. `nonce` goes to the algorithms that take one.
template <class Paths, std::invocable<const file_result&> OnResult>
std::size_t hash_files(std::span<const any_algorithm> algorithms, Paths&& paths,
                       OnResult&& on_result, const file_options& options = {},
                       std::span<const std::byte> nonce = {}) {
    auto next = std::ranges::begin(paths);
    const auto end = std::ranges::end(paths);
    const auto next_path = [&](std::string& path) {
        if (next == end) {
            return false;
        }
        path = detail::path_bytes(*next);
        ++next;
        return true;
    };
    return detail::hash_paths(algorithms, next_path, std::ref(on_result), options, nonce);
}

template <class Paths, std::invocable<const file_result&> OnResult>
std::size_t hash_files(const any_algorithm& alg, Paths&& paths, OnResult&& on_result,
                       const file_options& options = {}, std::span<const std::byte> nonce = {}) {
    return hash_files(std::span{&alg, 1}, paths, on_result, options, nonce);
}

} // namespace hashlanes
HASHLANES_END_HIDDEN

template <>
struct std::is_error_code_enum<hashlanes::file_errc> : std::true_type {};
