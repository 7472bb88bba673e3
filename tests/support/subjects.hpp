#pragma once

// Every algorithm on every backend, by name, so that one test body covers them all.

#include "support/environment.hpp"
#include "support/random.hpp"

#include <hashlanes/hashlanes.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace test {

namespace hl = hashlanes;

using view = std::span<const std::byte>;

struct subject {
    static constexpr std::size_t longest_message = 1 << 16;

    std::string name;
    hl::backend backend;
    hl::algorithm_info info;

    [[nodiscard]] std::string label() const {
        return name + " on " + std::string{name_of(backend)};
    }

    [[nodiscard]] bool views_key() const {
        return info.key_size == hl::algorithm_info::as_long_as_the_message;
    }

    // Different variants have different keys.
    [[nodiscard]] view key(std::size_t variant) const {
        static const buffer material = random{1}.bytes(longest_message + 1024);
        return view{material}.subspan(variant % 1024, std::min(info.key_size, longest_message));
    }

    [[nodiscard]] view nonce(std::size_t variant = 0) const {
        static const buffer material = random{2}.bytes(2048);
        return view{material}.subspan(variant % 1024, info.nonce_size);
    }

    [[nodiscard]] hl::any_algorithm make(std::size_t variant = 0) const {
        return hl::with_backend(hl::any_algorithm{name, key(variant)}, backend);
    }

    // The nearest length that the algorithm takes.
    [[nodiscard]] std::size_t fit(std::size_t size) const {
        return views_key() ? std::max<std::size_t>(size / 32, 1) * 32 : size;
    }
};

// All that this CPU runs, or those that HASHLANES_TEST_BACKENDS lists, which spares slow emulators.
template <class Algorithm>
std::vector<hl::backend> backends_to_test(const Algorithm& alg) {
    static const std::string wanted = environment("HASHLANES_TEST_BACKENDS");
    std::vector<hl::backend> chosen = hl::backends(alg);
    std::erase_if(chosen, [](hl::backend each) {
        return !wanted.empty() && wanted.find(name_of(each)) == std::string::npos;
    });
    return chosen;
}

inline std::vector<subject> all_subjects() {
    std::vector<subject> subjects;
    for (const std::string& name : hl::any_algorithm::names()) {
        // CubeHash's sizes differ only in their initial state, which the vectors check.
        const auto info = hl::any_algorithm::find(name);
        if (!info || (name.starts_with("cubehash") && name != "cubehash-r3-248")) {
            continue;
        }
        subject next{name, hl::backend::automatic, *info};
        subjects.push_back(next);
        for (const hl::backend each : backends_to_test(next.make())) {
            next.backend = each;
            subjects.push_back(next);
        }
    }
    return subjects;
}

} // namespace test
