// hashlanes through each of its interfaces.

#include "workload.hpp"

#include <hashlanes/hashlanes.hpp>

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
    const std::size_t key_size =
        hl::any_algorithm::find(name).value_or(hl::algorithm_info{}).key_size;
    const hl::any_algorithm named{name, key_material().first(std::min(key_size, mib))};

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
}

template <class Algorithm, class... Nonce>
void add_keyed(const std::string& name, const Nonce&... nonce) {
    using key = typename Algorithm::key;
    const key secret = key::from_bytes(key_material().first(key::size)).value_or(key::zero());
    add_algorithm(name, Algorithm{secret}, nonce...);
    add(name, equal("rekey", 1, 64), "hashlanes", [=](const messages& batch) {
        return unless_refused([=, message = batch[0]] {
            benchmark::DoNotOptimize(hl::hash(Algorithm{secret}, message, nonce...));
        });
    });
}

} // namespace

void add_hashlanes() {
    add_keyed<hl::lemac>("lemac", hl::lemac::nonce::zero());
    add_keyed<hl::petitmac>("petitmac", hl::petitmac::nonce::zero());
    add_keyed<hl::highwayhash<64>>("highwayhash-64");
    add_keyed<hl::highwayhash<256>>("highwayhash-256");
    add_algorithm("cubehash-r3-256", hl::cubehash<256>{});
    add_algorithm("multimixer-128", hl::multimixer128{key_material()});
    add_algorithm("md5", hl::md5{});
    add_algorithm("sha1", hl::sha1{});
    add_algorithm("sha256", hl::sha256{});
    add("f128", equal("one", batch_size, 32), "hashlanes", [](const messages& batch) {
        return unless_refused([=] {
            for (const view block : batch) {
                benchmark::DoNotOptimize(hl::f128(block));
            }
        });
    });
}

// Each kernel alone with all lanes busy, in cache: the source of the costs in src/targets.
void add_kernels() {
    constexpr std::size_t size = 4 * kib;
    for (const char* name : {"lemac", "petitmac", "highwayhash-64", "cubehash-r3-256",
                             "multimixer-128", "md5", "sha1", "sha256"}) {
        const auto info = hl::any_algorithm::find(name).value_or(hl::algorithm_info{});
        const hl::any_algorithm alg{name, key_material().first(std::min(info.key_size, mib))};
        const std::vector<hl::backend> runnable = hl::backends(alg);
        for (const auto* table : recipe_of(alg).kernels->tables) {
            for (const hl::detail::kernel& kernel : *table) {
                if (kernel.lanes == 0 || std::ranges::count(runnable, kernel.origin) == 0) {
                    continue;
                }
                const std::string lanes = "x" + std::to_string(kernel.lanes);
                add(name, equal("kernel", kernel.lanes, size),
                    std::string{name_of(kernel.origin)} + "-" + lanes, [=](const messages& batch) {
                        return [=, states = std::vector<std::byte>(
                                       hl::detail::max_lanes_state)]() mutable {
                            const hl::detail::recipe recipe = recipe_of(alg);
                            std::array<hl::detail::job, hl::detail::max_lanes> jobs;
                            for (std::size_t i = 0; i < batch.size(); ++i) {
                                std::byte* const state =
                                    &states[i * recipe.kernels->shape.state_size];
                                jobs[i] = {state,   recipe.context, batch[i].data(), size, 0,
                                           nullptr, state};
                            }
                            kernel.absorb(jobs.data(), size);
                            return true;
                        };
                    });
            }
        }
    }
}

} // namespace bench
