/* Shrinking a whole module, whatever it holds, for as long as some test still finds it interesting. */
#pragma once

#include "base/text.h"

typedef struct {
    bool (*is_interesting)(void *state, const char *module);
    void (*progress)(void *state, const char *module); /* called with each smaller one */
    void *state;
    double seconds; /* after which the best so far is the result; 0 for no limit */
} ModuleTest;

/* `module` must be valid, and interesting. */
const char *reduce_module(const char *module, const ModuleTest *test, Arena *arena);
