#pragma once

// All that reading files needs of an operating system. Paths are bytes (UTF-8 on Windows) of any
// length, and errors are errno values, with 0 for success.

#include <hashlanes/files.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <thread>
#include <utility>

namespace hashlanes::files::os {

enum class kind : std::uint8_t { regular, directory, link, other };
enum class links : std::uint8_t { follow, refuse };

struct file_info {
    kind type = kind::other;
    std::uint64_t size = 0;
    file_time modified{};
    file_time touched{}; // When anything about it last changed. Programs cannot set this.
    file_identity identity;
};

struct read_result {
    std::size_t size = 0;
    int error = 0;
};

class folder;

class file {
public:
    file() = default;
    explicit file(int descriptor) : descriptor_{descriptor}, owned_{true} {}
    file(file&& other) noexcept { *this = std::move(other); }
    file& operator=(file&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        std::swap(owned_, other.owned_);
        return *this;
    }
    ~file();

    // The descriptor stays open when this goes.
    static file borrowed(int descriptor) {
        file lent;
        lent.descriptor_ = descriptor;
        return lent;
    }

    // Waits for the writer of a FIFO.
    [[nodiscard]] int open(const std::string& path);
    // For what was a regular file a moment ago. It never waits for a FIFO that took its place.
    [[nodiscard]] int open_regular(const std::string& path, links rule, const folder& nearby);

    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] int inspect(file_info& info) const;
    [[nodiscard]] bool is_terminal() const;

    // These may return fewer bytes than asked for, but none only at the end of the file.
    [[nodiscard]] read_result read(std::span<std::byte> to) const;
    [[nodiscard]] read_result read_at(std::uint64_t offset, std::span<std::byte> to) const;

    // As much as is in memory already, if the system can tell.
    [[nodiscard]] std::size_t read_cached_at(std::uint64_t offset, std::span<std::byte> to) const;
    void read_ahead(std::uint64_t offset, std::uint64_t size) const;
    void enlarge_pipe() const;
    // Where the system allows, returns once any write that has begun has ended.
    void await_writers() const;

    [[nodiscard]] std::uint64_t position() const;
    void seek(std::uint64_t offset) const;

private:
    int descriptor_ = -1;
    bool owned_ = false;
};

// An open directory, from which the paths in it are found with less work. It may be none.
class folder {
public:
    folder() = default;
    explicit folder(std::string_view path); // It ends in a slash.

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] int descriptor() const { return opened_.descriptor(); }

private:
    std::string path_;
    file opened_;
};

[[nodiscard]] int inspect(const std::string& path, file_info& info, links rule = links::follow,
                          const folder& nearby = {});

// No file that is written from now on gets an earlier time than this. It moves in ticks.
file_time file_clock();

// Grows when this thread has slept in a system call; with every call, where that is not counted.
std::uint64_t times_blocked();

unsigned usable_cpus();
// A new thread may be put on the CPU of its maker, above all where the others are busy, and then
// only takes turns with it. This moves it once, and does not bind it. It must start no thread
// until this returns.
void send_to_another_cpu(std::thread& started);
// Upper bounds from the process's resource limits.
unsigned affordable_threads();
std::size_t spare_descriptors();

} // namespace hashlanes::files::os
