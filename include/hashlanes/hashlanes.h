/* The C99 interface. Every call returns a status, and none throws or aborts. A call that fails has
 * changed nothing. A pointer may be null where its size is 0. */
#pragma once

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <hashlanes/detail/visibility.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hashlanes_status { /* NOLINT(performance-enum-size) */
                                HASHLANES_OK = 0,
                                HASHLANES_INVALID_ARGUMENT = 1,
                                HASHLANES_OUT_OF_MEMORY = 2
} hashlanes_status;

/* A hash function together with its key. Any number of threads may use one at once. */
typedef struct hashlanes_algorithm hashlanes_algorithm;
/* A message that arrives in pieces. It belongs to one thread at a time. */
typedef struct hashlanes_hasher hashlanes_hasher;

typedef struct hashlanes_bytes {
    const void* data;
    size_t size;
} hashlanes_bytes;

/* Strings in Arrow's layout: row i is `data` from offset i to offset i + 1. */
typedef struct hashlanes_column {
    size_t rows;
    const void* offsets; /* rows + 1 of them, as int32_t or int64_t. */
    size_t offset_size;  /* 4 or 8. */
    const void* data;
    size_t data_size;
} hashlanes_column;

/* Why this thread's last failed call failed. The text lasts until its next failure. */
HASHLANES_API hashlanes_status hashlanes_last_error(const char** message);

/* `key` is null for an algorithm without one. It is copied, except that "multimixer-128" views it
 * for as long as the algorithm or one of its hashers lives. */
HASHLANES_API hashlanes_status hashlanes_algorithm_create(const char* name, const void* key,
                                                          size_t key_size,
                                                          hashlanes_algorithm** algorithm);
HASHLANES_API hashlanes_status hashlanes_algorithm_destroy(hashlanes_algorithm* algorithm);
HASHLANES_API hashlanes_status hashlanes_digest_size(const hashlanes_algorithm* algorithm,
                                                     size_t* size);

/* Each output must have exactly the size of its digests. The nonce comes last, and is null unless
 * the algorithm takes one. A batch takes one nonce for all, or one for each, end to end. */
HASHLANES_API hashlanes_status hashlanes_hash(const hashlanes_algorithm* algorithm,
                                              const void* data, size_t size, void* digest,
                                              size_t digest_size, const void* nonce,
                                              size_t nonce_size);
HASHLANES_API hashlanes_status hashlanes_hash_many(const hashlanes_algorithm* algorithm,
                                                   const hashlanes_bytes* messages, size_t count,
                                                   void* digests, size_t digests_size,
                                                   const void* nonces, size_t nonces_size);
HASHLANES_API hashlanes_status hashlanes_hash_column(const hashlanes_algorithm* algorithm,
                                                     const hashlanes_column* column, void* digests,
                                                     size_t digests_size, const void* nonces,
                                                     size_t nonces_size);
/* Two lower-case digits for each byte, and no NUL. */
HASHLANES_API hashlanes_status hashlanes_hash_column_hex(const hashlanes_algorithm* algorithm,
                                                         const hashlanes_column* column, char* text,
                                                         size_t text_size, const void* nonces,
                                                         size_t nonces_size);

/* A hasher has its own copy of the algorithm. */
HASHLANES_API hashlanes_status hashlanes_hasher_create(const hashlanes_algorithm* algorithm,
                                                       hashlanes_hasher** hasher);
HASHLANES_API hashlanes_status hashlanes_hasher_destroy(hashlanes_hasher* hasher);
HASHLANES_API hashlanes_status hashlanes_reset(hashlanes_hasher* hasher);
HASHLANES_API hashlanes_status hashlanes_update(hashlanes_hasher* hasher, const void* data,
                                                size_t size);
/* Gives `chunks[i]` to `hashers[i]` for each i in order. */
HASHLANES_API hashlanes_status hashlanes_update_many(hashlanes_hasher* const* hashers,
                                                     const hashlanes_bytes* chunks, size_t count);
/* The digest of the message so far, which may go on afterwards. */
HASHLANES_API hashlanes_status hashlanes_finalize(const hashlanes_hasher* hasher, void* digest,
                                                  size_t digest_size, const void* nonce,
                                                  size_t nonce_size);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
