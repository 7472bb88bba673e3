// The C calls are the C++ ones, with exceptions turned into statuses. Without exceptions they could
// only abort, so such a build leaves them out.
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)

#include <hashlanes/any.hpp>
#include <hashlanes/column.hpp>
#include <hashlanes/hashlanes.h>

#include <array>
#include <cstdint>
#include <new>
#include <ranges>
#include <stdexcept>
#include <string>

namespace hl = hashlanes;

struct hashlanes_algorithm {
    hl::any_algorithm value;
};

struct hashlanes_hasher {
    hl::hasher<hl::any_algorithm> value;
};

namespace {

using view = std::span<const std::byte>;

thread_local std::array<char, 256> last_error{};

hashlanes_status failure(hashlanes_status status, std::string_view message) noexcept {
    last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
    return status;
}

template <class Call>
hashlanes_status status_of(const Call& call) noexcept try {
    call();
    return HASHLANES_OK;
} catch (const std::bad_alloc&) {
    return failure(HASHLANES_OUT_OF_MEMORY, "hashlanes: out of memory");
} catch (const std::exception& error) {
    return failure(HASHLANES_INVALID_ARGUMENT, error.what());
}

[[noreturn]] void refuse_null(const char* name) {
    hl::detail::fail(("hashlanes: " + std::string{name} + " is null").c_str());
}

template <class T>
T& given(T* pointer, const char* name) {
    if (pointer == nullptr) {
        refuse_null(name);
    }
    return *pointer;
}

template <class T, class Untyped>
std::span<T> array_of(Untyped* first, std::size_t count, const char* name) {
    if (first == nullptr && count != 0) {
        refuse_null(name);
    }
    return {static_cast<T*>(first), count};
}

view input(const void* data, std::size_t size, const char* name) {
    return array_of<const std::byte>(data, size, name);
}

auto inputs(const hashlanes_bytes* list, std::size_t count, const char* name) {
    const auto all = array_of<const hashlanes_bytes>(list, count, name);
    for (const hashlanes_bytes& each : all) {
        input(each.data, each.size, "the data of a message");
    }
    return std::views::transform(all, [](const hashlanes_bytes& each) {
        return view{static_cast<const std::byte*>(each.data), each.size};
    });
}

void put(const hl::any_digest& digest, void* to, std::size_t size) {
    if (size != digest.bytes().size()) {
        hl::detail::fail("hashlanes: the output must have exactly the size of a digest");
    }
    hl::detail::copy_bytes(digest.bytes(), array_of<std::byte>(to, size, "digest").data());
}

// Calls `run` with one nonce for all, or with a range of them.
template <class Run>
void with_nonces(const hl::any_algorithm& alg, const void* first, std::size_t size,
                 const Run& run) {
    const view all = input(first, size, "nonces");
    const std::size_t each = alg.nonce_size();
    if (each == 0 || size == each || size % each != 0) {
        return run(all);
    }
    run(std::views::transform(std::views::iota(std::size_t{0}, size / each),
                              [all, each](std::size_t i) { return all.subspan(i * each, each); }));
}

// Calls `run(offsets, data)`.
template <class Run>
void with_column(const hashlanes_column* pointer, const Run& run) {
    const hashlanes_column& column = given(pointer, "column");
    const view data = input(column.data, column.data_size, "the column's data");
    const std::size_t count = column.rows == 0 ? 0 : column.rows + 1;
    if (column.offset_size == 4) {
        run(array_of<const std::int32_t>(column.offsets, count, "offsets"), data);
    } else if (column.offset_size == 8) {
        run(array_of<const std::int64_t>(column.offsets, count, "offsets"), data);
    } else {
        hl::detail::fail("hashlanes: a column's offsets have 4 or 8 bytes each");
    }
}

} // namespace

hashlanes_status hashlanes_last_error(const char** message) {
    return status_of([&] { given(message, "message") = last_error.data(); });
}

hashlanes_status hashlanes_algorithm_create(const char* name, const void* key, size_t key_size,
                                            hashlanes_algorithm** algorithm) {
    return status_of([&] {
        auto& result = given(algorithm, "algorithm");
        const std::string_view text = &given(name, "name");
        const view secret = input(key, key_size, "key");
        result = new hashlanes_algorithm{key == nullptr ? hl::any_algorithm{text}
                                                        : hl::any_algorithm{text, secret}};
    });
}

hashlanes_status hashlanes_algorithm_destroy(hashlanes_algorithm* algorithm) {
    delete algorithm;
    return HASHLANES_OK;
}

hashlanes_status hashlanes_digest_size(const hashlanes_algorithm* algorithm, size_t* size) {
    return status_of(
        [&] { given(size, "size") = given(algorithm, "algorithm").value.digest_size(); });
}

hashlanes_status hashlanes_hash(const hashlanes_algorithm* algorithm, const void* data, size_t size,
                                void* digest, size_t digest_size, const void* nonce,
                                size_t nonce_size) {
    return status_of([&] {
        hl::hash_many(given(algorithm, "algorithm").value, std::array{input(data, size, "data")},
                      array_of<std::byte>(digest, digest_size, "digest"),
                      input(nonce, nonce_size, "nonce"));
    });
}

hashlanes_status hashlanes_hash_many(const hashlanes_algorithm* algorithm,
                                     const hashlanes_bytes* messages, size_t count, void* digests,
                                     size_t digests_size, const void* nonces, size_t nonces_size) {
    return status_of([&] {
        const hl::any_algorithm& alg = given(algorithm, "algorithm").value;
        with_nonces(alg, nonces, nonces_size, [&](const auto& typed_nonces) {
            hl::hash_many(alg, inputs(messages, count, "messages"),
                          array_of<std::byte>(digests, digests_size, "digests"), typed_nonces);
        });
    });
}

hashlanes_status hashlanes_hash_column(const hashlanes_algorithm* algorithm,
                                       const hashlanes_column* column, void* digests,
                                       size_t digests_size, const void* nonces,
                                       size_t nonces_size) {
    return status_of([&] {
        const hl::any_algorithm& alg = given(algorithm, "algorithm").value;
        with_column(column, [&](auto offsets, view data) {
            with_nonces(alg, nonces, nonces_size, [&](const auto& typed_nonces) {
                hl::hash_column(alg, offsets, data,
                                array_of<std::byte>(digests, digests_size, "digests"),
                                typed_nonces);
            });
        });
    });
}

hashlanes_status hashlanes_hash_column_hex(const hashlanes_algorithm* algorithm,
                                           const hashlanes_column* column, char* text,
                                           size_t text_size, const void* nonces,
                                           size_t nonces_size) {
    return status_of([&] {
        const hl::any_algorithm& alg = given(algorithm, "algorithm").value;
        with_column(column, [&](auto offsets, view data) {
            with_nonces(alg, nonces, nonces_size, [&](const auto& typed_nonces) {
                hl::hash_column_hex(alg, offsets, data, array_of<char>(text, text_size, "text"),
                                    typed_nonces);
            });
        });
    });
}

hashlanes_status hashlanes_hasher_create(const hashlanes_algorithm* algorithm,
                                         hashlanes_hasher** hasher) {
    return status_of([&] {
        auto& result = given(hasher, "hasher");
        result = new hashlanes_hasher{hl::hasher{given(algorithm, "algorithm").value}};
    });
}

hashlanes_status hashlanes_hasher_destroy(hashlanes_hasher* hasher) {
    delete hasher;
    return HASHLANES_OK;
}

hashlanes_status hashlanes_reset(hashlanes_hasher* hasher) {
    return status_of([&] { given(hasher, "hasher").value.reset(); });
}

hashlanes_status hashlanes_update(hashlanes_hasher* hasher, const void* data, size_t size) {
    return status_of([&] { given(hasher, "hasher").value.update(input(data, size, "data")); });
}

hashlanes_status hashlanes_update_many(hashlanes_hasher* const* hashers,
                                       const hashlanes_bytes* chunks, size_t count) {
    return status_of([&] {
        const auto inner = [](hashlanes_hasher* each) {
            return each != nullptr ? &each->value : nullptr;
        };
        hl::update_many(std::views::transform(
                            array_of<hashlanes_hasher* const>(hashers, count, "hashers"), inner),
                        inputs(chunks, count, "chunks"));
    });
}

hashlanes_status hashlanes_finalize(const hashlanes_hasher* hasher, void* digest,
                                    size_t digest_size, const void* nonce, size_t nonce_size) {
    return status_of([&] {
        put(given(hasher, "hasher").value.finalize(input(nonce, nonce_size, "nonce")), digest,
            digest_size);
    });
}

#endif
