/* Compiling a C program with the clang that came with an optimizer, and running it. */
#pragma once

#include "compiler/run/targets.h"

typedef struct {
    const char *program; /* NULL if there is no such clang */
    const char *options; /* separated by spaces; or "" */
    const Optimizer *optimizer;
    const Target *emulated; /* NULL if the code runs on this machine */
    LlcOptions target;
} Clang;

/* If the pipeline is a back end's, clang compiles for its target. `pipeline` may be NULL. clang is told to
 * put `float_flags`, which are nnan or ninf, on every operation. */
Clang clang_for(const Optimizer *optimizer, const Pipeline *pipeline, IrFlags float_flags, Arena *arena);
/* False if the program cannot be compiled or started. */
bool clang_run(const Clang *clang, const char *source, const char *level, ProcessResult *result,
               Error *error);
