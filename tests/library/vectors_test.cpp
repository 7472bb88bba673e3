#include "support/catch.hpp"
#include "support/known_answers.hpp"
#include "support/subjects.hpp"

TEST_CASE("every backend gives the known answers", "[vectors]") {
    for (const std::string& family : test::vector_families()) {
        const test::verdict result = test::check_known_answers(HASHLANES_VECTORS, family);
        CAPTURE(family, result.failures);
        CHECK(result.failures.empty());
        CHECK(result.passed > 0);
    }
}

// Pinning happens after key set-up, so the vectors reach only the set-up that this CPU chooses.
TEST_CASE("every backend expands a key to the same bytes") {
    for (const test::subject& subject : test::all_subjects()) {
        const auto alg = subject.make();
        if (const auto expand = recipe_of(alg).one_stream().expand) {
            CAPTURE(subject.label());
            const auto other = subject.make(1); // What does not depend on the key stays.
            test::buffer setup(setup_of(other).begin(), setup_of(other).end());
            expand(subject.key(0).data(), setup.data());
            CHECK(std::ranges::equal(setup, setup_of(alg)));
        }
    }
}
