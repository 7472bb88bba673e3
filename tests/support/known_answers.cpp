#include "support/known_answers.hpp"

#include "support/environment.hpp"
#include "support/subjects.hpp"
#include "support/vector_file.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>

namespace test {
namespace {

class checker {
public:
    explicit checker(verdict& result) : result_{result} {}

    void check(const known_answer& answer) {
        if (answer.is_f128) {
            expect(answer, "f128", hl::detail::to_hex(hl::f128(answer.message)));
        }
        if (answer.is_refused) {
            check_refused(answer);
        } else if (hl::any_algorithm::find(answer.algorithm)) {
            check_on_each_backend(answer, hl::any_algorithm{answer.algorithm, answer.key});
        } else {
            check_unnamed_cubehash(answer);
        }
    }

    // All the messages seen so far, as one ragged batch under their different keys.
    void check_together() {
        for (auto& [backend, batch] : batches_) {
            std::vector<view> messages;
            std::vector<view> nonces;
            for (const known_answer* answer : batch.answers) {
                messages.emplace_back(answer->message);
                nonces.emplace_back(answer->nonce);
            }
            std::vector<hl::any_digest> digests(messages.size());
            hl::update_many(batch.hashers, messages);
            hl::finalize_many(batch.hashers, digests, nonces);
            backend_ = backend;
            for (std::size_t i = 0; i < digests.size(); ++i) {
                expect(*batch.answers[i], "update_many", digests[i].hex());
            }
        }
    }

    [[nodiscard]] std::string backends_report() const {
        std::string ran = "ran";
        std::string skipped;
        if (!batches_.empty()) {
            const auto& alg = stream_of(batches_.begin()->second.hashers[0]).algorithm();
            std::set<hl::backend> built;
            for (const auto& kernel : recipe_of(alg).kernels->kernels) {
                built.insert(kernel.origin);
            }
            for (const hl::backend each : built) {
                (batches_.contains(each) ? ran : skipped) += " " + std::string{name_of(each)};
            }
        }
        return skipped.empty() ? ran : ran + "; skipped" + skipped;
    }

private:
    struct ragged_batch {
        std::vector<const known_answer*> answers;
        std::vector<hl::hasher<hl::any_algorithm>> hashers;
    };

    void expect(const known_answer& answer, const char* call, const std::string& digest) {
        if (digest == answer.digest) {
            ++result_.passed;
        } else {
            result_.failures.push_back(answer.place + ": " + call + " on " +
                                       std::string{name_of(backend_)} + " gave " + digest);
        }
    }

    void check_refused([[maybe_unused]] const known_answer& answer) {
#ifdef __cpp_exceptions
        try {
            static_cast<void>(hl::hash(hl::multimixer128{answer.key}, answer.message));
            result_.failures.push_back(answer.place + ": accepted");
        } catch (const std::invalid_argument&) {
            ++result_.passed;
        }
#endif
    }

    void check_on_each_backend(const known_answer& answer, const hl::any_algorithm& unpinned) {
        for (const hl::backend each : backends_to_test(unpinned)) {
            backend_ = each;
            const hl::any_algorithm alg = hl::with_backend(unpinned, each);
            static const bool quick = environment("HASHLANES_QUICK") == "1";
            if (answer.zeros != 0 ||
                (quick && each == hl::backend::portable && answer.message.size() > 2048)) {
                continue;
            }
            check_calls(answer, alg, answer.nonce);
            if (!answer.saved.empty()) {
                check_saved(answer, alg);
            }
            batches_[each].answers.push_back(&answer);
            batches_[each].hashers.emplace_back(alg);
        }
        if (answer.zeros != 0 && environment("HASHLANES_SLOW") == "1") {
            check_slow(answer, unpinned);
        }
    }

    template <class Algorithm, class... Nonce>
    void check_calls(const known_answer& answer, const Algorithm& alg, const Nonce&... nonce) {
        const view message = answer.message;
        expect(answer, "hash", hl::hash(alg, message, nonce...).hex());

        hl::hasher streamed{alg};
        streamed.update(message.first(message.size() / 3))
            .update(message.subspan(message.size() / 3));
        expect(answer, "hasher", streamed.finalize(nonce...).hex());

        // Two copies are enough to reach a lanes kernel, and short messages can afford all lanes.
        if (const std::size_t lanes = hl::chosen_kernels(alg).lanes; lanes > 1) {
            const std::vector<view> copies(message.size() < 300 ? lanes : 2, message);
            std::vector<hl::digest<Algorithm>> digests(copies.size());
            hl::hash_many(alg, copies, digests, nonce...);
            expect(answer, "hash_many", digests.back().hex());
        }
    }

    void check_saved(const known_answer& answer, const hl::any_algorithm& alg) {
        const auto restored = hl::hasher<hl::any_algorithm>::restore(alg, answer.saved);
        expect(answer, "restore", restored ? restored->finalize().hex() : "nothing");
        if (hl::hasher{alg}.update(answer.message).save() != answer.saved) {
            result_.failures.push_back(answer.place + ": save gave other bytes");
        }
    }

    // Gigabytes of zeros, on the kernels that this CPU would choose.
    void check_slow(const known_answer& answer, const hl::any_algorithm& alg) {
        backend_ = hl::backend::automatic;
        const buffer piece(1'000'003);
        hl::hasher streamed{alg};
        while (streamed.size() < answer.zeros) {
            const auto left = std::min<std::uint64_t>(answer.zeros - streamed.size(), piece.size());
            streamed.update(view{piece}.first(left & SIZE_MAX));
        }
        expect(answer, "hasher", streamed.finalize(answer.nonce).hex());

        if constexpr (sizeof(std::size_t) == sizeof(std::uint64_t)) {
            // Pages from calloc that are only read take no memory.
            const std::size_t size = answer.zeros & SIZE_MAX;
            const std::unique_ptr<void, void (*)(void*)> memory{std::calloc(size, 1), std::free};
            const view zeros{static_cast<const std::byte*>(memory.get()), size};
            expect(answer, "hash", hl::hash(alg, zeros, answer.nonce).hex());

            const std::array<view, 5> mixed{zeros.first(5), zeros, zeros.first(999), zeros, view{}};
            std::array<hl::any_digest, 5> digests;
            hl::hash_many(alg, mixed, digests, answer.nonce);
            expect(answer, "hash_many", digests[1].hex());
        }
    }

    template <std::uint32_t I, std::uint32_t R, std::uint32_t B, std::uint32_t F, std::size_t H>
    bool check_if_cubehash(const known_answer& answer) {
        std::array<char, 32> name{};
        static_cast<void>(std::snprintf(name.data(), name.size(), "%u+%u/%u+%u-%u", unsigned{I},
                                        unsigned{R}, unsigned{B}, unsigned{F}, unsigned{H}));
        if (answer.algorithm != name.data()) {
            return false;
        }
        const hl::cubehash<H, hl::cubehash_variant{I, R, B, F}> alg;
        for (const hl::backend each : backends_to_test(alg)) {
            backend_ = each;
            check_calls(answer, hl::with_backend(alg, each));
        }
        return true;
    }

    void check_unnamed_cubehash(const known_answer& a) {
        const bool known =
            check_if_cubehash<1, 1, 1, 1, 512>(a) || check_if_cubehash<10, 1, 1, 10, 128>(a) ||
            check_if_cubehash<10, 1, 1, 10, 256>(a) || check_if_cubehash<10, 1, 1, 10, 512>(a) ||
            check_if_cubehash<16, 16, 128, 32, 256>(a) ||
            check_if_cubehash<16, 16, 64, 32, 512>(a) ||
            check_if_cubehash<160, 16, 16, 160, 256>(a) ||
            check_if_cubehash<17, 16, 32, 33, 256>(a) || check_if_cubehash<3, 3, 33, 6, 256>(a) ||
            check_if_cubehash<32, 16, 32, 32, 256>(a) || check_if_cubehash<5, 5, 127, 10, 200>(a) ||
            check_if_cubehash<7, 3, 20, 11, 256>(a) || check_if_cubehash<70, 7, 48, 70, 160>(a) ||
            check_if_cubehash<8, 8, 3, 16, 136>(a) || check_if_cubehash<80, 8, 1, 80, 224>(a) ||
            check_if_cubehash<80, 8, 1, 80, 256>(a) || check_if_cubehash<80, 8, 1, 80, 512>(a) ||
            check_if_cubehash<80, 8, 32, 80, 256>(a);
        if (!known) {
            result_.failures.push_back(a.place + ": no test for " + a.algorithm);
        }
    }

    verdict& result_;
    hl::backend backend_ = hl::backend::automatic;
    std::map<hl::backend, ragged_batch> batches_;
};

} // namespace

std::vector<std::string> vector_families() {
    std::vector<std::string> families;
    for (const std::string& name : hl::any_algorithm::names()) {
        const std::string family =
            name == "multimixer-128" ? "multimixer128" : name.substr(0, name.find('-'));
        if (families.empty() || families.back() != family) {
            families.push_back(family);
        }
    }
    return families;
}

verdict check_known_answers(const std::string& folder, const std::string& family) {
    verdict result;
    std::vector<known_answer> answers = read_vector_file(folder, family);
    if (answers.empty()) {
        result.failures.push_back("no vectors for " + family + " in " + folder);
    }
    if (const std::string extra = environment("HASHLANES_EXTRA_VECTORS"); !extra.empty()) {
        const std::vector<known_answer> more = read_vector_file(extra, family);
        answers.insert(answers.end(), more.begin(), more.end());
    }

    checker run{result};
    for (const known_answer& answer : answers) {
        run.check(answer);
    }
    run.check_together();
    std::printf("%-13s %zu vectors: %s\n", family.c_str(), answers.size(),
                run.backends_report().c_str());
    return result;
}

} // namespace test
