#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace test {

using buffer = std::vector<std::byte>;

// splitmix64: the generator of the vector files, and the same on every platform.
class random {
public:
    explicit random(std::uint64_t seed) : state_{seed} {}

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    std::size_t below(std::size_t limit) { return next() % limit & SIZE_MAX; }

    buffer bytes(std::size_t size) {
        buffer result(size);
        std::uint64_t word = 0;
        for (std::size_t i = 0; i < size; ++i) {
            word = i % 8 == 0 ? next() : word >> 8;
            result[i] = static_cast<std::byte>(word);
        }
        return result;
    }

private:
    std::uint64_t state_;
};

} // namespace test
