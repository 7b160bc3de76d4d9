/* One run of a compiled program with the user's inputs, and what can be seen of it from outside. */
#pragma once

#include "compiler/program/sources.h"
#include "compiler/run/executable.h"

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

/* It runs in the sandbox's directory, which is made for it and removed afterwards. False if it was not
 * started. */
bool native_run(const ProgramSources *sources, Binary binary, Sandbox sandbox, NativeRun *run, Error *error);
/* Did it exit or abort by itself? */
bool native_run_is_whole(const NativeRun *run);
/* "exits with code 0", or "ends with SIGSEGV". */
const char *native_describe_end(const NativeRun *run, Arena *arena);
