// Part of a user's shared library, which must export its own function and nothing of ours.

#include <hashlanes/hashlanes.hpp>

#include <array>
#include <string>

namespace hl = hashlanes;

// Holding our types must not draw a warning about visibility.
struct plugin_state {
    hl::hasher<hl::sha512> upload;
    hl::hmac<hl::sha256> mac;
    hl::lemac::key key;
    hl::any_algorithm named;
    hl::digest<hl::md5> digest;
    hl::backend backend;
};

extern "C" std::size_t plugin_work(plugin_state* state, const std::string& text) {
    const std::array messages{text, text};
    std::array<hl::digest<hl::lemac>, 2> tags;
    hl::hash_many(hl::lemac{state->key}, messages, tags, hl::lemac::nonce::zero());
    hl::update_many(std::array{&state->upload, &state->upload}, messages);
    state->mac = hl::hmac<hl::sha256>{tags[0]};
    state->named = hl::any_algorithm{text, tags[1]};
    return state->upload.save().size() +
           hl::hash(state->named, hl::hash(state->mac, text)).hex().size();
}
