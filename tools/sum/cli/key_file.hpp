#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>

namespace sum {

// The key in a file that holds exactly its bytes, or its hex as any editor would save it.
// No message shows the file's content, and the copy here is wiped.
class key_file {
public:
    key_file(const std::string& path, std::size_t key_size);

    [[nodiscard]] std::span<const std::byte> key() const {
        return std::span{content_.bytes}.first(size_);
    }

private:
    struct secret {
        std::array<std::byte, 512> bytes{};

        secret() = default;
        secret(const secret&) = delete;
        secret& operator=(const secret&) = delete;
        ~secret();
    };

    secret content_;
    std::size_t size_;
};

} // namespace sum
