#include <hashlanes/hashlanes.h>

#include <stdio.h>

int main(void) {
    hashlanes_algorithm* sha256 = NULL;
    unsigned char digest[32];
    const char* message = NULL;

    if (hashlanes_algorithm_create("sha256", NULL, 0, &sha256) != HASHLANES_OK ||
        hashlanes_hash(sha256, "abc", 3, digest, sizeof digest, NULL, 0) != HASHLANES_OK) {
        hashlanes_last_error(&message);
        puts(message);
    } else {
        for (size_t i = 0; i < sizeof digest; ++i) {
            printf("%02x", digest[i]);
        }
        puts("");
    }
    hashlanes_algorithm_destroy(sha256);
    return message != NULL;
}
