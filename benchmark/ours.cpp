// hashlanes through each of its interfaces, and the loops that its batch calls replace. Our
// contenders are "hashlanes" and "hashlanes:HOW".

#include "workload.hpp"

#include "registry.hpp"

#include <hashlanes/hashlanes.h>

#include <algorithm>
#include <memory>

namespace bench {
namespace {

namespace hl = hashlanes;

// `prepare(messages)` gives the function to time. Multimixer refuses lengths that the others take.
template <class Prepare>
void add_ours(const std::string& name, const workload& load, const std::string& how,
              const Prepare& prepare) {
    add(name, load, how.empty() ? "hashlanes" : "hashlanes:" + how,
        [prepare](const messages& batch) {
            auto hash_all = prepare(batch);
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
        });
}

std::vector<std::int32_t> offsets_of(const messages& batch) {
    std::vector<std::int32_t> offsets{0};
    for (const view message : batch) {
        offsets.push_back(offsets.back() + static_cast<std::int32_t>(message.size()));
    }
    return offsets;
}

view data_of(const messages& batch) {
    return {batch.front().data(), std::to_address(batch.back().end())};
}

// Some libraries return with the upper halves of the vector registers in use.
void leave_registers_dirty() {
#if defined(__x86_64__) && defined(__GNUC__)
    if (__builtin_cpu_supports("avx2")) {
        __asm__ volatile("vpcmpeqd %%ymm0, %%ymm0, %%ymm0" : : : "xmm0");
    }
#endif
}

// The ways to run one algorithm. Each takes the messages and gives the function to time.
template <class Algorithm, class... Nonce>
struct ways {
    using digests = std::vector<hl::digest<Algorithm>>;

    static auto each_in_turn(const Algorithm& alg, const Nonce&... nonce) {
        return [=](const messages& batch) {
            return [=, out = digests(batch.size())]() mutable {
                for (std::size_t i = 0; i < batch.size(); ++i) {
                    out[i] = hl::hash(alg, batch[i], nonce...);
                }
            };
        };
    }

    // `start` is an algorithm, a prefix, or an algorithm for each message.
    static auto all_at_once(const auto& start, const Nonce&... nonce) {
        return [=](const messages& batch) {
            return [=, out = digests(batch.size())]() mutable {
                hl::hash_many(start, batch, out, nonce...);
            };
        };
    }

    static auto as_column(const Algorithm& alg, const Nonce&... nonce) {
        return [=](const messages& batch) {
            return [=, offsets = offsets_of(batch),
                    out = std::vector<std::byte>(batch.size() * alg.digest_size())]() mutable {
                hl::hash_column(alg, offsets, data_of(batch), out, nonce...);
            };
        };
    }

    static auto as_hex_column(const Algorithm& alg, const Nonce&... nonce) {
        return [=](const messages& batch) {
            return [=, offsets = offsets_of(batch),
                    text = std::string(2 * batch.size() * alg.digest_size(), ' ')]() mutable {
                hl::hash_column_hex(alg, offsets, data_of(batch), text, nonce...);
            };
        };
    }

    static auto each_to_hex(const Algorithm& alg, const Nonce&... nonce) {
        return [=](const messages& batch) {
            return [=, text = std::string(2 * batch.size() * alg.digest_size(), ' ')]() mutable {
                for (std::size_t i = 0; i < batch.size(); ++i) {
                    hl::hash(alg, batch[i], nonce...)
                        .to_hex(std::span{text}.subspan(2 * i * alg.digest_size()));
                }
            };
        };
    }

    static auto each_after(const hl::hasher<Algorithm>& prefix, const Nonce&... nonce) {
        return [=](const messages& batch) {
            return [=, out = digests(batch.size())]() mutable {
                for (std::size_t i = 0; i < batch.size(); ++i) {
                    out[i] = hl::hasher{prefix}.update(batch[i]).finalize(nonce...);
                }
            };
        };
    }

    static auto each_under_its_key(const std::vector<Algorithm>& keys, const Nonce&... nonce) {
        return [=](const messages& batch) {
            return [=, out = digests(batch.size())]() mutable {
                for (std::size_t i = 0; i < batch.size(); ++i) {
                    out[i] = hl::hash(keys[i], batch[i], nonce...);
                }
            };
        };
    }

    static auto in_pieces(std::size_t piece, const Algorithm& alg, const Nonce&... nonce) {
        return [=](const messages& batch) {
            return [=, message = batch[0]] {
                hl::hasher streamed{alg};
                for (std::size_t at = 0; at < message.size(); at += piece) {
                    streamed.update(message.subspan(at, std::min(piece, message.size() - at)));
                }
                benchmark::DoNotOptimize(streamed.finalize(nonce...));
            };
        };
    }

    static auto in_chunks_together(std::size_t chunk, const Algorithm& alg, const Nonce&... nonce) {
        return [=](const messages& batch) {
            return [=, hashers = std::vector(batch.size(), hl::hasher{alg}), chunks = batch,
                    out = digests(batch.size())]() mutable {
                for (auto& hasher : hashers) {
                    hasher.reset();
                }
                for (std::size_t at = 0; at < batch[0].size(); at += chunk) {
                    for (std::size_t i = 0; i < batch.size(); ++i) {
                        chunks[i] = batch[i].subspan(at, chunk);
                    }
                    hl::update_many(hashers, chunks);
                }
                hl::finalize_many(hashers, out, nonce...);
            };
        };
    }
};

void add_c_calls(const std::string& name, view nonce) {
    const auto require = [](hashlanes_status status) {
        if (status != HASHLANES_OK) {
            throw std::invalid_argument{"refused"};
        }
    };
    hashlanes_algorithm* made = nullptr;
    std::size_t size = 0;
    require(hashlanes_algorithm_create(name.c_str(), key_for(name).data(), key_for(name).size(),
                                       &made));
    require(hashlanes_digest_size(made, &size));
    const std::shared_ptr<hashlanes_algorithm> alg{made, hashlanes_algorithm_destroy};

    add_ours(name, equal("one", 1, kib), "c", [=](const messages& batch) {
        return [=, out = std::vector<std::byte>(size)]() mutable {
            require(hashlanes_hash(alg.get(), batch[0].data(), kib, out.data(), size, nonce.data(),
                                   nonce.size()));
        };
    });
    add_ours(name, column_workload(), "c", [=](const messages& batch) {
        return [=, offsets = offsets_of(batch),
                out = std::vector<std::byte>(batch.size() * size)]() mutable {
            const hashlanes_column column{batch.size(), offsets.data(), 4, batch[0].data(),
                                          data_of(batch).size()};
            require(hashlanes_hash_column(alg.get(), &column, out.data(), out.size(), nonce.data(),
                                          nonce.size()));
        };
    });
}

template <class Algorithm, class... Nonce>
void add_keys(const std::string& name, const Nonce&... nonce) {
    using typed = ways<Algorithm, Nonce...>;
    std::vector<Algorithm> keys;
    keys.reserve(batch_size);
    for (std::size_t i = 0; i < batch_size; ++i) {
        const view key = key_material().subspan(64 * i, std::min(key_for(name).size(), kib));
        keys.push_back(hl::detail::make_algorithm<Algorithm>(key));
    }
    for (const workload& load : {equal("keys", batch_size, 64), equal("keys", batch_size, kib)}) {
        add_ours(name, load, "", typed::all_at_once(keys, nonce...));
        add_ours(name, load, "loop", typed::each_under_its_key(keys, nonce...));
    }
    if constexpr (requires { typename Algorithm::key; }) {
        using key = typename Algorithm::key;
        const key secret = key::from_bytes(key_for(name)).value_or(key::zero());
        add_ours(name, equal("rekey", 1, 64), "", [=](const messages& batch) {
            return [=, message = batch[0]] {
                benchmark::DoNotOptimize(hl::hash(Algorithm{secret}, message, nonce...));
            };
        });
    }
}

template <class Algorithm, class... Nonce>
void add_algorithm(const std::string& name, const Nonce&... nonce) {
    using typed = ways<Algorithm, Nonce...>;
    using by_name = ways<hl::any_algorithm, view>;
    const auto alg = hl::detail::make_algorithm<Algorithm>(key_for(name));
    const hl::any_algorithm named{name, key_for(name)};
    const view nonce_bytes = std::span{hl::detail::zero_bytes}.first(named.nonce_size());

    for (const workload& load : one_stream_workloads()) {
        add_ours(name, load, "", typed::each_in_turn(alg, nonce...));
        add_ours(name, load, "by-name", by_name::each_in_turn(named, nonce_bytes));
    }
    add_ours(name, equal("one", 1, 64 * kib), "dirty", [=](const messages& batch) {
        return [hash_all = typed::each_in_turn(alg, nonce...)(batch)]() mutable {
            leave_registers_dirty();
            hash_all();
        };
    });
    for (const workload& load : batch_workloads()) {
        add_ours(name, load, "", typed::all_at_once(alg, nonce...));
        add_ours(name, load, "by-name", by_name::all_at_once(named, nonce_bytes));
        add_ours(name, load, "loop", typed::each_in_turn(alg, nonce...));
    }
    add_ours(name, equal("many", batch_size, 64 * kib), "update_many",
             typed::in_chunks_together(16 * kib, alg, nonce...));
    for (const std::size_t piece : {1U, 13U, 64U, 1000U, 16384U, 1U << 20}) {
        add_ours(name, equal("pieces-" + std::to_string(piece) + "B-of", 1, mib), "",
                 typed::in_pieces(piece, alg, nonce...));
    }

    add_ours(name, column_workload(), "", typed::as_column(alg, nonce...));
    add_ours(name, column_workload(), "by-name", by_name::as_column(named, nonce_bytes));
    add_ours(name, column_workload(), "hash_many", typed::all_at_once(alg, nonce...));
    add_ours(name, column_workload(), "loop", typed::each_in_turn(alg, nonce...));
    add_ours(name, column_workload(), "hex", typed::as_hex_column(alg, nonce...));
    add_ours(name, column_workload(), "hex-loop", typed::each_to_hex(alg, nonce...));
    add_c_calls(name, nonce_bytes);

    const auto salted = hl::hasher{alg}.update(key_material().first(32));
    const workload after_prefix{"prefixed-8to64B", short_keys};
    add_ours(name, after_prefix, "", typed::all_at_once(salted, nonce...));
    add_ours(name, after_prefix, "loop", typed::each_after(salted, nonce...));
    if constexpr (Algorithm::traits::keyed) {
        add_keys<Algorithm>(name, nonce...);
    }
}

// Variants that share all of their code with another would only lengthen the build.
constexpr bool is_timed(std::string_view name) {
    return name != "sha384" && name != "highwayhash-128" && name != "cubehash-r2-256" &&
           (!name.starts_with("hmac") || name == "hmac-sha256");
}

template <std::size_t... Index>
void add_registry(std::index_sequence<Index...>) {
    const auto add_entry = []<std::size_t I>() {
        constexpr auto known = std::get<I>(hl::detail::registry);
        using algorithm = typename decltype(known)::type;
        if constexpr (is_timed(known.name) && requires { typename algorithm::nonce; }) {
            add_algorithm<algorithm>(std::string{known.name}, algorithm::nonce::zero());
        } else if constexpr (is_timed(known.name)) {
            add_algorithm<algorithm>(std::string{known.name});
        }
    };
    (add_entry.template operator()<Index>(), ...);
}

} // namespace

void add_hashlanes() {
    add_registry(std::make_index_sequence<std::tuple_size_v<decltype(hl::detail::registry)>>{});
    add_ours("f128", equal("one", batch_size, 32), "", [](const messages& batch) {
        return [=] {
            for (const view block : batch) {
                benchmark::DoNotOptimize(hl::f128(block));
            }
        };
    });
}

} // namespace bench
