#include "support/catch.hpp"
#include "support/known_answers.hpp"
#include "support/subjects.hpp"

#include <set>

TEST_CASE("every backend gives the known answers", "[vectors]") {
    for (const char* family : test::vector_families) {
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
        if (const auto expand = recipe_of(alg).kernel_for(1).expand) {
            CAPTURE(subject.label());
            const auto other = subject.make(1); // What does not depend on the key stays.
            test::buffer setup(setup_of(other).begin(), setup_of(other).end());
            expand(subject.key(0).data(), setup.data());
            CHECK(std::ranges::equal(setup, setup_of(alg)));
        }
    }
}

// Otherwise it would be dead code, and the other tests would pass without running it.
TEST_CASE("each kernel of a backend is the choice for some number of streams") {
    for (const test::subject& subject : test::all_subjects()) {
        const auto alg = subject.make();
        const auto recipe = recipe_of(alg);
        std::set<const hashlanes::detail::kernel*> chosen;
        for (std::size_t streams = 1; streams <= hashlanes::detail::max_lanes; ++streams) {
            chosen.insert(&recipe.kernel_for(streams));
        }
        for (const auto* table : recipe.kernels->tables) {
            for (const auto& kernel : *table) {
                CAPTURE(subject.label(), kernel.lanes);
                CHECK((kernel.origin != subject.backend || kernel.lanes == 0 ||
                       chosen.contains(&kernel)));
            }
        }
    }
}
