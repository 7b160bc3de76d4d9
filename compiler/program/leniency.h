/* Comparing two runs of a program, apart from what differs between any two of its runs. */
#pragma once

#include "compiler/program/run.h"

/* What a comparison leaves out. All zero, it leaves out nothing. */
typedef struct {
    bool errors, files, output;
    VEC(size_t) words; /* of the output, by their places in rising order. White space then does not count */
} Leniency;

/* The least under which the two runs differ only in how they end. */
Leniency leniency_between(const NativeRun *one, const NativeRun *other, Arena *arena);
/* A sentence on what is left out, after a space; or "". */
const char *leniency_describe(const Leniency *leniency, Arena *arena);

bool native_ends_equal(const NativeRun *one, const NativeRun *other);
bool native_runs_equal(const NativeRun *one, const NativeRun *other, const Leniency *leniency);
/* A sentence on how the runs differ. `then` says what was done for the second, as in "once it is optimized".
 */
const char *native_describe_change(const NativeRun *first, const NativeRun *second, const Leniency *leniency,
                                   const char *then, Arena *arena);
