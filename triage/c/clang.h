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

/* `wanted` is NULL for this machine. clang is told to put `float_flags`, which are nnan or ninf, on every
 * operation. */
Clang clang_for(const Optimizer *optimizer, const LlcOptions *wanted, IrFlags float_flags, Arena *arena);
/* The output is in `result`. False if clang fails; `result` then says how. */
bool clang_compile(const Clang *clang, const char *source, const char *options, ProcessResult *result,
                   Error *error);
/* False if the program cannot be compiled or started. */
bool clang_run(const Clang *clang, const char *source, const char *options, ProcessResult *result,
               Error *error);
