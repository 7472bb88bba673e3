// Times other implementations, after checking that they compute what we do.

#include "peers.hpp"
#include "workload.hpp"

#include <hashlanes/hashlanes.hpp>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#ifndef _WIN32
#include <dlfcn.h>
#endif

namespace bench {
namespace {

namespace hl = hashlanes;

constexpr std::size_t longest_digest = 64;

std::vector<hashlanes_peer> loaded_peers() {
    std::vector<hashlanes_peer> peers;
#ifndef _WIN32
    const char* const paths = std::getenv("HASHLANES_PEERS"); // NOLINT(*-mt-unsafe)
    std::istringstream list{paths != nullptr ? paths : ""};
    for (std::string path; std::getline(list, path, ':');) {
        void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
        void* const entry = library != nullptr ? dlsym(library, "hashlanes_peers") : nullptr;
        if (entry == nullptr) {
            throw std::runtime_error{dlerror()}; // NOLINT(*-mt-unsafe)
        }
        for (const auto* peer = reinterpret_cast<decltype(&hashlanes_peers)>(entry)();
             peer->algorithm != nullptr; ++peer) {
            peers.push_back(*peer);
        }
    }
#endif
    return peers;
}

// Algorithms that we do not have are timed for comparison only.
void require_our_digest(const hashlanes_peer& peer, view message, const std::byte* digest) {
    const auto info = hl::any_algorithm::find(peer.algorithm);
    if (!info) {
        return;
    }
    const hl::any_algorithm ours{peer.algorithm, key_for(peer.algorithm)};
    const std::vector<std::byte> nonce(info->nonce_size);
    if (hl::hash(ours, message, nonce) !=
        hl::any_digest::from_bytes(view{digest, info->digest_size})) {
        throw std::runtime_error{std::string{peer.name} + " disagrees on " + peer.algorithm};
    }
}

bool takes(const hashlanes_peer& peer, const messages& batch) {
    const auto info = hl::any_algorithm::find(peer.algorithm);
    return !info || info->key_size != hl::algorithm_info::as_long_as_the_message ||
           std::ranges::all_of(batch, [](view m) { return m.size() % 32 == 0 && m.size() <= mib; });
}

auto each_in_turn(const hashlanes_peer& peer, decltype(peer.hash) hash) {
    return [=](const messages& batch) {
        const std::byte* const key = key_material().data();
        std::vector<std::byte> digests(longest_digest * batch.size());
        const bool taken =
            takes(peer, batch) && hash(key, batch[0].data(), batch[0].size(), digests.data()) != 0;
        if (taken) {
            require_our_digest(peer, batch[0], digests.data());
        }
        return [=]() mutable {
            for (std::size_t i = 0; taken && i < batch.size(); ++i) {
                hash(key, batch[i].data(), batch[i].size(), &digests[longest_digest * i]);
            }
            return taken;
        };
    };
}

auto all_at_once(const hashlanes_peer& peer) {
    return [=](const messages& batch) {
        const std::size_t size = batch[0].size();
        std::vector<const void*> starts;
        for (const view message : batch) {
            starts.push_back(message.data());
        }
        std::vector<std::byte> digests(longest_digest * batch.size());
        const bool taken = std::ranges::all_of(batch, [&](view m) { return m.size() == size; }) &&
                           peer.hash_many(starts.data(), size, starts.size(), digests.data()) != 0;
        if (taken) {
            require_our_digest(peer, batch[0], digests.data());
        }
        return [=]() mutable {
            return taken && peer.hash_many(starts.data(), size, starts.size(), digests.data()) != 0;
        };
    };
}

void add_peer(const hashlanes_peer& peer) {
    if (peer.hash != nullptr) {
        for (const workload& load : one_stream_workloads()) {
            add(peer.algorithm, load, peer.name, each_in_turn(peer, peer.hash));
        }
        add(peer.algorithm, column_workload(), peer.name, each_in_turn(peer, peer.hash));
    }
    if (peer.rekey_and_hash != nullptr) {
        add(peer.algorithm, equal("rekey", 1, 64), peer.name,
            each_in_turn(peer, peer.rekey_and_hash));
    }
    for (const workload& load : batch_workloads()) {
        if (peer.hash_many != nullptr) {
            add(peer.algorithm, load, peer.name, all_at_once(peer));
        } else if (peer.hash != nullptr) {
            add(peer.algorithm, load, peer.name, each_in_turn(peer, peer.hash));
        }
    }
}

} // namespace

void add_peers() {
    std::ranges::for_each(installed_peers(), add_peer);
    std::ranges::for_each(loaded_peers(), add_peer);
}

} // namespace bench
