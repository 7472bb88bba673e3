#include "support/catch.hpp"
#include "support/environment.hpp"
#include "support/subjects.hpp"

namespace hl = hashlanes;
using test::view;

namespace {

template <class Algorithm, class... Nonce>
void check_random_pieces(test::random& random, std::size_t size, const Algorithm& alg,
                         const Nonce&... nonce) {
    for (const std::size_t largest_piece : {3U, 70U, 300U, 1500U}) {
        const test::buffer message = random.bytes(size);
        hl::hasher streamed{alg};
        for (view rest = message; !rest.empty();) {
            const std::size_t piece = std::min(random.below(largest_piece), rest.size());
            streamed.update(rest.first(piece)).update(view{});
            rest = rest.subspan(piece);
        }
        CAPTURE(size, largest_piece);
        CHECK(streamed.size() == size);
        CHECK(streamed.finalize(nonce...) == hl::hash(alg, message, nonce...));
    }
}

} // namespace

TEST_CASE("a message may be split anywhere") {
    const test::buffer data = test::random{3}.bytes(300);
    // Emulators and sanitizers sample the lengths.
    const std::size_t stride = test::environment("HASHLANES_QUICK") == "1" ? 37 : 1;
    for (const test::subject& subject : test::all_subjects()) {
        const auto alg = subject.make();
        hl::hasher streamed{alg};
        for (std::size_t size = 0; size <= data.size(); size += stride) {
            if (subject.fit(size) != size) {
                continue;
            }
            const view message = view{data}.first(size);
            const auto expected = hl::hash(alg, message, subject.nonce());
            std::vector<std::size_t> wrong_splits;
            for (std::size_t split = 0; split <= size; ++split) {
                streamed.reset();
                streamed.update(message.first(split)).update(message.subspan(split));
                if (streamed.finalize(subject.nonce()) != expected) {
                    wrong_splits.push_back(split);
                }
            }
            CAPTURE(subject.label(), size, wrong_splits);
            REQUIRE(wrong_splits.empty());
        }
    }
}

TEST_CASE("random pieces, empty ones too, give the digest of the whole") {
    test::random random{4};
    for (const test::subject& subject : test::all_subjects()) {
        CAPTURE(subject.label());
        check_random_pieces(random, subject.fit(random.below(5000)), subject.make(),
                            subject.nonce());
    }
    // By type, these buffer a single block, which need not be a power of two long.
    check_random_pieces(random, 3000, hl::sha1{});
    check_random_pieces(random, 3000, hl::cubehash<256, hl::cubehash_variant{2, 1, 33, 2}>{});
}

TEST_CASE("a hasher goes on after finalize, and a copy goes its own way") {
    const test::buffer data = test::random{5}.bytes(224);
    for (const test::subject& subject : test::all_subjects()) {
        CAPTURE(subject.label());
        const auto alg = subject.make();
        const auto digest_of_first = [&](std::size_t size) {
            return hl::hash(alg, view{data}.first(size), subject.nonce());
        };
        hl::hasher original{alg};
        original.update(view{data}.first(96));
        const auto copy = original;
        CHECK(original.finalize(subject.nonce()) == digest_of_first(96));
        CHECK(original.update(view{data}.subspan(96)).finalize(subject.nonce()) ==
              digest_of_first(224));
        CHECK(copy.finalize(subject.nonce()) == digest_of_first(96));
    }
}
