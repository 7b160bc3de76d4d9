/* One run of a compiled program with the user's inputs, and what can be seen of it from outside. */
#pragma once

#include "compiler/program/sources.h"
#include "compiler/run/targets.h"

typedef struct {
    ProcessResult end;
    uint64_t files; /* a hash of all that its directory then holds */
    double seconds;
} NativeRun;

/* One of the two is set. */
typedef struct {
    const char *path;
    const Executable *executable;
} Binary;

/* Each of these compares less than the one before. */
typedef enum { COMPARE_ALL, COMPARE_ALL_BUT_ERRORS, COMPARE_END } Strictness;

/* It runs in the sandbox's directory, which is made for it and removed afterwards. False if it was not
 * started. */
bool native_run(const ProgramSources *sources, Binary binary, Sandbox sandbox, NativeRun *run, Error *error);
bool native_runs_equal(const NativeRun *one, const NativeRun *other, Strictness strictness);
/* Did it exit or abort by itself? */
bool native_run_is_whole(const NativeRun *run);
/* "exits with code 0", or "ends with SIGSEGV". */
const char *native_describe_end(const NativeRun *run, Arena *arena);
/* A sentence on how the runs differ. `then` says what was done for the second, as in "once it is optimized".
 */
const char *native_describe_change(const NativeRun *first, const NativeRun *second, const char *then,
                                   Arena *arena);
