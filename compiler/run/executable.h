/* Compiling, linking and running code for a target. */
#pragma once

#include "base/sandbox.h"
#include "compiler/run/optimizer.h"
#include "compiler/run/targets.h"

/* The lld to link with; or NULL. */
const char *executable_find_linker(const Optimizer *optimizer, Arena *arena);
/* Compiles a module to an object. */
bool executable_compile(Optimizer *optimizer, LlcOptions options, const char *module, Text *object,
                        Error *error);

/* A program in a file that has no name. */
typedef struct {
    const Target *target;
    const char *emulated_cpu;
    int descriptor;
} Executable;

/* Links objects with the C library. A symbol that is then still undefined stands for `stand_in`, unless that
 * is NULL. On success the caller closes the descriptor. */
bool executable_link(const Target *target, LlcOptions options, const Optimizer *optimizer,
                     const Text *objects, size_t count, const char *stand_in, Executable *executable,
                     Error *error);
/* False if it was not started. */
bool executable_run(const Executable *executable, StringList arguments, Sandbox sandbox,
                    ProcessResult *result, Error *error);
/* The commands with which a user links and runs program.o, one to a line. */
const char *executable_describe_running(const Target *target, LlcOptions options, Arena *arena);
