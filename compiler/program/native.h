/* A program that is built from objects, so that one part of it can be compiled in another way while the rest
 * stays. */
#pragma once

#include "base/map.h"
#include "compiler/program/front_end.h"
#include "compiler/program/leniency.h"

typedef struct NativeProgram {
    const ProgramSources *sources;
    Optimizer *optimizer; /* it compiles whatever is not under test */
    const Target *target;
    LlcOptions plain; /* with no optimization */
    LinkCommand link; /* empty if it is linked as a back end's code is */
    const char *directory;
    StringList objects; /* their paths */
    size_t slot;        /* the place among them of the part that is under test */
    NativeRun reference;
    Leniency leniency;
    double deadline;    /* after which native_run_once gives only the runs that it has had; or 0 */
    Map *runs;          /* by a hash of the objects */
    Map *plain_objects; /* by a hash of the module */
    Arena *arena;
} NativeProgram;

/* `options` are those of the back end. It has no objects yet, and lives in the error's arena. */
bool native_open(NativeProgram *program, const ProgramSources *sources, Optimizer *optimizer,
                 LlcOptions options, const char *directory, Error *error);
/* Compiles the module with that back end, or without optimization if `optimizer` is NULL. Returns the
 * object's path, or NULL. */
const char *native_compile(const NativeProgram *program, const char *module, Optimizer *optimizer,
                           LlcOptions options, Error *error);
/* The same program, with that object in that place. A place past the last adds it. */
NativeProgram native_with_object(const NativeProgram *program, size_t place, const char *object);
/* The same program, but a module that is not under test is compiled with those options. */
NativeProgram native_with_back_end(const NativeProgram *program, LlcOptions options);
/* The same program, with its code and data at other addresses. */
bool native_shifted(const NativeProgram *program, NativeProgram *shifted, Error *error);
/* Links the objects, and runs them for so long. */
bool native_run_anew(const NativeProgram *program, double seconds, NativeRun *run, Error *error);
/* The same for a few times as long as the reference took, unless those objects have been run before. NULL if
 * they cannot be run. */
const NativeRun *native_run_once(const NativeProgram *program, Error *error);
/* Has the user's compiler build it with those options, and runs that. */
bool native_run_built_with(const NativeProgram *program, const char *options, Sandbox sandbox, NativeRun *run,
                           Error *error);
/* Where the last of those three has left the program. */
const char *native_binary(const NativeProgram *program, Arena *arena);
bool native_is_as_reference(const NativeProgram *program, const NativeRun *run);
/* How long a build may run before it counts as endless. */
double native_seconds_allowed(const NativeProgram *program);
