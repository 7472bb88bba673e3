#include "support/catch.hpp"
#include "support/subjects.hpp"

#include <memory>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

namespace hl = hashlanes;
using test::view;

namespace {

// Random bytes between two regions that fault when touched. They last as long as the process.
view guarded_bytes() {
    constexpr std::size_t size = 1 << 16; // No page is larger.
#ifdef _WIN32
    auto* const all =
        static_cast<std::byte*>(VirtualAlloc(nullptr, 3 * size, MEM_RESERVE, PAGE_NOACCESS));
    REQUIRE(VirtualAlloc(all + size, size, MEM_COMMIT, PAGE_READWRITE) != nullptr);
#else
    auto* const all = static_cast<std::byte*>(
        mmap(nullptr, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    REQUIRE(mprotect(all + size, size, PROT_READ | PROT_WRITE) == 0);
#endif
    std::ranges::copy(test::random{9}.bytes(size), all + size);
    return {all + size, size};
}

// Through one stream and through the lanes, each message must hash as a copy of it does.
void check_like_copies(const test::subject& subject, const std::vector<view>& messages) {
    const auto alg = subject.make();
    std::vector<hl::any_digest> expected;
    std::vector<hl::any_digest> alone;
    for (const view message : messages) {
        expected.push_back(
            hl::hash(alg, test::buffer(message.begin(), message.end()), subject.nonce()));
        alone.push_back(hl::hash(alg, message, subject.nonce()));
    }
    std::vector<hl::any_digest> together(messages.size());
    hl::hash_many(alg, messages, together, subject.nonce());
    CAPTURE(subject.label());
    CHECK(alone == expected);
    CHECK(together == expected);
}

bool holds(const volatile std::byte* memory, std::size_t size, view secret) {
    test::buffer copy;
    for (std::size_t i = 0; i < size; ++i) {
        copy.push_back(std::byte{memory[i]});
    }
    return !std::ranges::search(copy, secret).empty();
}

template <class T>
bool leaves_behind(const T& value, view secret) {
    alignas(T) static std::array<std::byte, sizeof(T)> memory;
    T* const owner = new (memory.data()) T{value};
    REQUIRE(holds(memory.data(), memory.size(), secret));
    std::destroy_at(owner);
    return holds(memory.data(), memory.size(), secret);
}

} // namespace

TEST_CASE("nothing before or after a message is read") {
    const view memory = guarded_bytes();
    for (const test::subject& subject : test::all_subjects()) {
        std::vector<view> messages;
        for (std::size_t size = 0; size <= 140; ++size) {
            messages.push_back(memory.first(subject.fit(size)));
            messages.push_back(memory.last(subject.fit(size)));
        }
        messages.push_back(memory.last(subject.fit(5000)));
        check_like_copies(subject, messages);
        // The widest kernels read ahead, here with every lane at the edge.
        check_like_copies(subject, std::vector(64, memory.last(640)));
    }
}

TEST_CASE("nothing after a Multimixer key is read") {
    const view memory = guarded_bytes();
    for (std::size_t size = 32; size <= 640; size += 32) {
        const hl::multimixer128 at_edge{memory.last(size)};
        const test::buffer copy(memory.last(size).begin(), memory.last(size).end());
        for (const hl::backend each : hl::backends(at_edge)) {
            CHECK(hl::hash(hl::with_backend(at_edge, each), memory.first(size)) ==
                  hl::hash(hl::multimixer128{copy}, memory.first(size)));
        }
    }
}

TEST_CASE("a message may have any alignment, and an empty one no address") {
    const test::buffer memory = test::random{10}.bytes(512);
    for (const test::subject& subject : test::all_subjects()) {
        std::vector<view> messages(subject.views_key() ? 0 : 50);
        for (std::size_t offset = 0; offset < 64; ++offset) {
            messages.push_back(view{memory}.subspan(offset, subject.fit(333)));
        }
        check_like_copies(subject, messages);
    }
}

#if SIZE_MAX == UINT32_MAX && !defined(_WIN32)
TEST_CASE("a message may fill more than half of a 32-bit address space") {
    constexpr std::size_t size = (1U << 31) + 4099;
    void* const zeros = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(zeros != MAP_FAILED);
    for (const hl::backend each : test::backends_to_test(hl::crc32{})) {
        const view message{static_cast<const std::byte*>(zeros), size};
        CAPTURE(name_of(each));
        CHECK(hl::hash(hl::with_backend(hl::crc32{}, each), message).hex() == "c4046405"); // zlib.
    }
    munmap(zeros, size);
}
#endif

TEST_CASE("key material is wiped when its owner is destroyed") {
    const test::buffer secret = test::random{11}.bytes(16);
    const auto key = hl::lemac::key::from_bytes(secret).value_or(hl::lemac::key::zero());
    const hl::lemac mac{key};
    const view round_key = setup_of(mac).last(16);

    CHECK(leaves_behind(hl::hasher<hl::md5>{}.update(secret), secret)); // The probe can see.
    CHECK_FALSE(leaves_behind(key, secret));
    CHECK_FALSE(leaves_behind(mac, round_key));
    CHECK_FALSE(leaves_behind(hl::any_algorithm{"lemac", secret}, round_key));
    CHECK_FALSE(leaves_behind(hl::hasher{mac}, round_key));
    CHECK_FALSE(leaves_behind(hl::hasher{mac}, setup_of(mac).subspan(64, 16)));
    CHECK_FALSE(leaves_behind(hl::hasher{mac}.update(secret), secret));

    const hl::hmac<hl::sha256> keyed_hash{secret};
    CHECK_FALSE(leaves_behind(keyed_hash, setup_of(keyed_hash).first(32)));
    CHECK_FALSE(leaves_behind(hl::hasher{keyed_hash}, setup_of(keyed_hash).last(32)));
}
