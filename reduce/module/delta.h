/* Shrinking a module, whatever it holds, for as long as some test finds its text interesting. */
#pragma once

#include "compiler/cut/cut.h"

typedef struct {
    /* Tries the modules, all at once. Returns the index of the first that is interesting, or the count. */
    size_t (*first_interesting)(void *state, const Text *modules, size_t count);
    void (*progress)(void *state, const char *module); /* called with each smaller one */
    void *state;
    size_t width;    /* how many modules it may be given at once. The result does not depend on this */
    double deadline; /* after which the best so far is the result */
} ModuleTest;

/* Cuts an interesting module, down to `depth`. NULL if the loaded LLVM cannot read it, or prints it in a way
 * that is not interesting. */
const char *delta_cut(const char *module, CutDepth depth, const ModuleTest *test, Arena *arena);
