/* How another implementation takes part in hashlanes-bench. A shared object that exports
 * `hashlanes_peers` and is named in HASHLANES_PEERS (separated by colons) is timed in the same run.
 */
#pragma once

#include <stddef.h> /* NOLINT(modernize-deprecated-headers): this header is C. */

#ifdef __cplusplus
extern "C" {
#endif

/* `key` is the same on every call and 1 MiB long, which covers Multimixer's messages; a
 * fixed-size key is its first bytes. Nonces are zero. Functions may be null, and return 0 if they
 * cannot hash that input. */
struct hashlanes_peer {
    const char* algorithm; /* As any_algorithm names it. Null ends a list. */
    const char* name;

    /* May keep the expanded key from an earlier call. */
    int (*hash)(const void* key, const void* message, size_t size, void* digest);
    /* Expands the key every time. */
    int (*rekey_and_hash)(const void* key, const void* message, size_t size, void* digest);
    /* Writes the digests one after another. */
    int (*hash_many)(const void* const* messages, size_t size, size_t count, void* digests);
};

const struct hashlanes_peer* hashlanes_peers(void); /* NOLINT(modernize-redundant-void-arg) */

#ifdef __cplusplus
}
#endif
