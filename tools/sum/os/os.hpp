#pragma once

// All that the tools need of an operating system. Paths are bytes (UTF-8 on Windows), and errors
// are errno values, with 0 for success.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sum::os {

enum class kind : std::uint8_t { regular, directory, other };

struct identity {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;

    bool operator==(const identity&) const = default;
};

struct file_info {
    kind type = kind::other;
    std::uint64_t size = 0;
    std::uint64_t modified = 0; // In the system's finest unit.
    std::uint64_t touched = 0;  // When anything about it last changed. Programs cannot set this.
    identity id;
};

struct read_result {
    std::size_t size = 0;
    int error = 0;
};

// An open file. The three standard streams stay open when it goes.
class file {
public:
    file() = default;
    explicit file(int descriptor) : descriptor_{descriptor} {}
    file(file&& other) noexcept : descriptor_{std::exchange(other.descriptor_, -1)} {}
    file& operator=(file&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~file();

    static file standard_input() { return file{0}; }
    static file standard_output() { return file{1}; }
    static file standard_error() { return file{2}; }

    [[nodiscard]] int open(const std::string& path);
    // For writing. Fails if `path` exists. Takes its permissions from `model`, if that exists.
    [[nodiscard]] int create(const std::string& path, const std::string& model);

    [[nodiscard]] int inspect(file_info& info) const;
    [[nodiscard]] bool is_terminal() const;
    [[nodiscard]] std::size_t terminal_width() const;

    // These may return fewer bytes than asked for, but none only at the end of the file.
    [[nodiscard]] read_result read(std::span<std::byte> to) const;
    [[nodiscard]] read_result read_at(std::uint64_t offset, std::span<std::byte> to) const;

    // As much as is in memory already. An error other than EAGAIN means that it cannot tell.
    [[nodiscard]] read_result read_cached_at(std::uint64_t offset, std::span<std::byte> to) const;
    void read_ahead(std::uint64_t offset, std::uint64_t size) const;
    [[nodiscard]] bool read_would_wait() const;
    void enlarge_pipe() const;

    [[nodiscard]] std::uint64_t position() const;
    void seek(std::uint64_t offset) const;

    [[nodiscard]] int write_all(std::string_view text) const;
    [[nodiscard]] int sync() const;

private:
    int descriptor_ = -1;
};

struct directory_entry {
    std::string name;
    kind type; // Of a link itself, so `other`.
};

[[nodiscard]] int inspect(const std::string& path, file_info& info);
[[nodiscard]] int list_directory(const std::string& path, std::vector<directory_entry>& entries);
[[nodiscard]] int replace(const std::string& from, const std::string& to);
[[nodiscard]] bool is_absolute(std::string_view path);
[[nodiscard]] std::string_view path_separators();
// Where `path` leads: `path` itself if nothing is there, and empty for a dangling link.
[[nodiscard]] std::string without_links(const std::string& path);
void remove(const std::string& path);
// Also removes it if a signal ends the process. `path` must stay valid; null calls it off.
void remove_if_killed(const char* path);

// The arguments, program name first. Readies the standard streams too: binary, and never closed,
// since a file that took descriptor 0 would be hashed as "-".
std::vector<std::string_view> start_process(int argc, char** argv);

// Writes of up to this size to a pipe are not interleaved with those of other processes.
std::size_t atomic_write_size();

unsigned usable_cpus();
// Upper bounds from the process's resource limits.
unsigned affordable_threads();
std::size_t spare_descriptors();

} // namespace sum::os
