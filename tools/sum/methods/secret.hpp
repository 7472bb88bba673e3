#pragma once

#include <hashlanes/detail/bytes.hpp>
#include <hashlanes/hmac.hpp>
#include <hashlanes/sha256.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace sum {

using hashlanes::detail::wipe;

// A key, or the content of its file. It is never copied, and is wiped when it goes.
struct secret {
    std::array<std::byte, 512> storage{};
    std::size_t size = 0;

    secret() = default;
    secret(const secret&) = delete;
    secret& operator=(const secret&) = delete;
    ~secret() { wipe(storage); }

    [[nodiscard]] std::span<const std::byte> bytes() const { return {storage.data(), size}; }

    template <class Digest>
    void take_from(Digest& source) {
        size = source.bytes().size();
        std::ranges::copy(source.bytes(), storage.begin());
        wipe(std::as_writable_bytes(std::span{&source, 1}));
    }
};

// HMAC-SHA-256 of a label and of fields, each followed by a NUL. Each use has its own label.
class labelled_mac {
public:
    labelled_mac(const secret& key, std::string_view label) : state_{mac{key.bytes()}} {
        add(label);
    }

    labelled_mac& add(std::string_view field) {
        state_.update(field).update(std::array{'\0'});
        return *this;
    }

    [[nodiscard]] auto finalize() const { return state_.finalize(); }

private:
    using mac = hashlanes::hmac<hashlanes::sha256>;

    hashlanes::hasher<mac> state_;
};

} // namespace sum
