#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>

namespace hashlanes::files {

// Aligned for fast copies, and left untouched, so that pages which a small job skips cost nothing.
class buffer {
public:
    explicit buffer(std::size_t size)
        : memory_{static_cast<std::byte*>(operator new(size, alignment))}, size_{size} {}

    [[nodiscard]] std::span<std::byte> bytes() const { return {memory_.get(), size_}; }

private:
    static constexpr std::align_val_t alignment{4096};

    struct release {
        void operator()(std::byte* memory) const { operator delete(memory, alignment); }
    };

    std::unique_ptr<std::byte, release> memory_;
    std::size_t size_;
};

} // namespace hashlanes::files
