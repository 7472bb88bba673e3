/* Which symbols a shared library exports. This header is C. */
#pragma once

/* HASHLANES_API marks what is compiled into the library. The static library hides it, so that a
 * user's shared library does not pass it on. Inline code between BEGIN and END is always hidden.
 * Public types are marked, since GCC warns of any class that has a member of a hidden type.
 * It would also warn of our own lambdas, so that warning is off in between. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define HASHLANES_HIDDEN __attribute__((visibility("hidden")))
#define HASHLANES_TYPE __attribute__((visibility("default")))
#define HASHLANES_BEGIN_HIDDEN                                                                     \
    _Pragma("GCC visibility push(hidden)") _Pragma("GCC diagnostic push")                          \
        _Pragma("GCC diagnostic ignored \"-Wattributes\"")
#define HASHLANES_END_HIDDEN _Pragma("GCC diagnostic pop") _Pragma("GCC visibility pop")
#else
#define HASHLANES_HIDDEN
#define HASHLANES_TYPE
#define HASHLANES_BEGIN_HIDDEN
#define HASHLANES_END_HIDDEN
#endif

#ifdef HASHLANES_BUILDING_STATIC
#define HASHLANES_API HASHLANES_HIDDEN
#else
#define HASHLANES_API HASHLANES_TYPE
#endif
