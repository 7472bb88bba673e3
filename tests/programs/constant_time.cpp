// Marks keys and messages as undefined, so that valgrind or MemorySanitizer reports any branch or
// address that depends on them. With the argument "leak" it has one, to show that they would.

#include "support/subjects.hpp"

#include <cstdio>

#ifdef HASHLANES_MEMORY_SANITIZER
#include <sanitizer/msan_interface.h>
#else
#include <valgrind/memcheck.h>
#endif

namespace {

namespace hl = hashlanes;

void make_secret(test::view memory) {
#ifdef HASHLANES_MEMORY_SANITIZER
    __msan_poison(memory.data(), memory.size());
#else
    VALGRIND_MAKE_MEM_UNDEFINED(memory.data(), memory.size());
#endif
}

volatile bool verdict = false;

void exercise(const test::subject& subject, const test::buffer& secret, bool leak) {
    const test::view key = test::view{secret}.first(subject.key(0).size());
    const auto alg = hl::with_backend(hl::any_algorithm{subject.name, key}, subject.backend);
    if (const auto expand = recipe_of(alg).one_stream().expand) {
        test::buffer setup(setup_of(alg).size());
        expand(key.data(), setup.data());
    }

    std::vector<test::view> messages(70);
    for (std::size_t i = 0; i < messages.size(); ++i) {
        messages[i] = test::view{secret}.first(subject.fit(i < 60 ? i : 50 * i));
    }
    std::vector<hl::any_digest> digests(messages.size());
    hl::hash_many(alg, messages, digests, subject.nonce());
    for (std::size_t i = 0; i < messages.size(); ++i) {
        verdict = hl::hasher{alg}.update(messages[i]).finalize(subject.nonce()) == digests[i];
    }
    std::array<std::byte, 64> parsed{};
    verdict =
        hl::detail::from_hex(digests.back().hex(), std::span{parsed}.first(alg.digest_size()));
    if (leak && parsed[0] == std::byte{0}) {
        std::puts("the digest starts with zero");
    }
}

} // namespace

int main(int argc, char**) {
    const test::buffer secret = test::random{1}.bytes(test::subject::longest_message);
    make_secret(secret);
    for (const test::subject& subject : test::all_subjects()) {
        // The portable CRCs look their message up in tables.
        if (subject.info.combines &&
            hl::chosen_kernels(subject.make()).one_stream == hl::backend::portable) {
            continue;
        }
#ifdef HASHLANES_MEMORY_SANITIZER
        // It cannot follow data through the SHA and three-input logic instructions.
        if (subject.info.key_size == 0 || subject.info.any_key_size) {
            continue;
        }
#endif
        exercise(subject, secret, argc > 1);
        std::printf("%s: checked\n", subject.label().c_str());
    }
}
