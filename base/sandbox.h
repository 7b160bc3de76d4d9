/* The only way in which compiled code is run. It can read the system's programs and libraries, and write to
 * one directory. It has no network and none of the user's environment, and can neither start nor signal
 * another process. */
#pragma once

#include "base/process.h"

typedef struct {
    double seconds;
    size_t output_megabytes; /* for each stream or file */
    StringList readable;     /* further files or directories that it needs to start */
    VEC(int) files;          /* descriptors that it can open, from sandbox_lend */
    const char *directory;   /* in which it runs, and may make files. If it is NULL, it can make none */
    Text input;              /* on its standard input */
    const char *environment; /* as in "A=1 B=2"; or NULL */
    bool is_sanitized;       /* it has more memory, and may read its own map and environment in /proc */
} Sandbox;

/* Lends a file without a name to the code, and returns the path by which that opens it. */
const char *sandbox_lend(Sandbox *sandbox, int descriptor, Arena *arena);
/* False if it was not started. */
bool sandbox_run(const Sandbox *sandbox, const StringList *command, ProcessResult *result, Error *error);
/* False if nothing can be run, because this machine cannot confine it. */
bool sandbox_check(Error *error);
/* From now on, if this machine cannot confine code, the code is run all the same. */
void sandbox_allow_unconfined(void);
