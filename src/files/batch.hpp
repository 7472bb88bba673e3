#pragma once

#include "files/window.hpp"

#include <span>
#include <vector>

namespace hashlanes::files {

// Small files that have been read whole, and wait to go through the lanes together.
class batch {
public:
    static constexpr std::size_t largest_file = 64 << 10;
    static constexpr std::size_t least_memory = largest_file + 64;

    // `memory` is free for other use after `hash`.
    explicit batch(std::span<std::byte> memory) : memory_{memory} {}

    [[nodiscard]] bool is_full() const {
        return used_ >= enough_ || memory_.size() - used_ <= largest_file;
    }
    [[nodiscard]] std::size_t files() const { return files_; }

    // Hashes a full batch first. Gives where to read the next file: a byte more than the largest,
    // to show if it is larger.
    [[nodiscard]] std::span<std::byte> space();
    [[nodiscard]] static bool can_take(std::span<const digest_plan> plans, std::size_t size);
    // The file is the first `size` bytes of `space()`.
    void add(slot& owner, std::size_t size);
    // Writes the digests of all that was added.
    void hash();

private:
    struct message {
        const digest_plan* plan;
        std::span<const std::byte> content;
        any_digest* digest;
    };

    std::span<std::byte> memory_;
    std::size_t files_ = 0;
    std::size_t used_ = 0;
    std::size_t enough_ = SIZE_MAX;
    std::vector<message> messages_;
};

} // namespace hashlanes::files
