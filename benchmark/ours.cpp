// hashlanes through each of its interfaces.

#include "workload.hpp"

#include "registry.hpp"

#include <algorithm>

namespace bench {
namespace {

namespace hl = hashlanes;

// Multimixer refuses lengths that the others take.
template <class HashAll>
auto unless_refused(HashAll hash_all) {
    bool taken = true;
    try {
        hash_all();
    } catch (const std::invalid_argument&) {
        taken = false;
    }
    return [taken, hash_all = std::move(hash_all)]() mutable {
        if (taken) {
            hash_all();
        }
        return taken;
    };
}

template <class Algorithm, class... Nonce>
auto each_in_turn(const Algorithm& alg, const Nonce&... nonce) {
    return [=](const messages& batch) {
        return unless_refused(
            [=, digests = std::vector<hl::digest<Algorithm>>(batch.size())]() mutable {
                for (std::size_t i = 0; i < batch.size(); ++i) {
                    digests[i] = hl::hash(alg, batch[i], nonce...);
                }
            });
    };
}

template <class Algorithm, class... Nonce>
auto all_at_once(const Algorithm& alg, const Nonce&... nonce) {
    return [=](const messages& batch) {
        return unless_refused(
            [=, digests = std::vector<hl::digest<Algorithm>>(batch.size())]() mutable {
                hl::hash_many(alg, batch, digests, nonce...);
            });
    };
}

template <class Algorithm, class... Nonce>
auto in_pieces(std::size_t piece, const Algorithm& alg, const Nonce&... nonce) {
    return [=](const messages& batch) {
        return unless_refused([=, message = batch[0]] {
            hl::hasher streamed{alg};
            for (std::size_t at = 0; at < message.size(); at += piece) {
                streamed.update(message.subspan(at, std::min(piece, message.size() - at)));
            }
            benchmark::DoNotOptimize(streamed.finalize(nonce...));
        });
    };
}

template <class Algorithm, class... Nonce>
auto in_chunks_together(std::size_t chunk, const Algorithm& alg, const Nonce&... nonce) {
    return [=](const messages& batch) {
        return unless_refused(
            [=, hashers = std::vector(batch.size(), hl::hasher{alg}), chunks = batch,
             digests = std::vector<hl::digest<Algorithm>>(batch.size())]() mutable {
                for (auto& hasher : hashers) {
                    hasher.reset();
                }
                for (std::size_t at = 0; at < batch[0].size(); at += chunk) {
                    for (std::size_t i = 0; i < batch.size(); ++i) {
                        chunks[i] = batch[i].subspan(at, chunk);
                    }
                    hl::update_many(hashers, chunks);
                }
                hl::finalize_many(hashers, digests, nonce...);
            });
    };
}

template <class Algorithm, class... Nonce>
void add_algorithm(const std::string& name, const Algorithm& alg, const Nonce&... nonce) {
    const hl::any_algorithm named{name, key_for(name)};

    for (const workload& load : one_stream_workloads()) {
        add(name, load, "hashlanes", each_in_turn(alg, nonce...));
        add(name, load, "by-name", each_in_turn(named, nonce.bytes()...));
    }
    for (const workload& load : batch_workloads()) {
        add(name, load, "hashlanes", all_at_once(alg, nonce...));
        add(name, load, "by-name", all_at_once(named, nonce.bytes()...));
        add(name, load, "loop", each_in_turn(alg, nonce...));
    }
    add(name, equal("many", batch_size, 64 * kib), "update_many",
        in_chunks_together(16 * kib, alg, nonce...));
    for (const std::size_t piece : {1U, 13U, 64U, 1000U, 16384U, 1U << 20}) {
        add(name, equal("pieces-" + std::to_string(piece) + "B-of", 1, mib), "hashlanes",
            in_pieces(piece, alg, nonce...));
    }
    if constexpr (requires { typename Algorithm::key; }) {
        using key = typename Algorithm::key;
        const key secret = key::from_bytes(key_for(name)).value_or(key::zero());
        add(name, equal("rekey", 1, 64), "hashlanes", [=](const messages& batch) {
            return unless_refused([=, message = batch[0]] {
                benchmark::DoNotOptimize(hl::hash(Algorithm{secret}, message, nonce...));
            });
        });
    }
}

} // namespace

void add_hashlanes() {
    hl::detail::for_each_algorithm([]<class Algorithm>(hl::detail::named<Algorithm> known) {
        const std::string name{known.name};
        const auto alg = hl::detail::make_algorithm<Algorithm>(key_for(name));
        if constexpr (requires { typename Algorithm::nonce; }) {
            add_algorithm(name, alg, Algorithm::nonce::zero());
        } else {
            add_algorithm(name, alg);
        }
    });
    add("f128", equal("one", batch_size, 32), "hashlanes", [](const messages& batch) {
        return unless_refused([=] {
            for (const view block : batch) {
                benchmark::DoNotOptimize(hl::f128(block));
            }
        });
    });
}

} // namespace bench
