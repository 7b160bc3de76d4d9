/* Seeing which values a compiled program really has. */
#pragma once

#include "base/text.h"

/* Each argument and instruction that gives an integer or a float of at most 64 bits is then named for its
 * number. */
typedef struct {
    const char *named;
    const char *traced; /* the same module, which also tells each of those values on its standard error, up to
                           a limit */
    size_t count;
} TracedModule;

/* Both texts are NULL if the module cannot be read. */
TracedModule tracing_instrument(const char *module, Arena *arena);
/* The number of the value with that name; SIZE_MAX if it has none. The name may be NULL. */
size_t tracing_number_of(const char *name);

typedef struct {
    size_t number;
    uint64_t bits;
} TracedValue;

typedef VEC(TracedValue) TracedValues;

/* In the order in which they were computed. */
TracedValues tracing_read(const Text *errors, size_t count, Arena *arena);
