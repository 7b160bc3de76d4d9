/* The optimizer under test: the loaded LLVM, another library, or any `opt`. */
#pragma once

#include "base/helper.h"
#include "compiler/module.h"
#include "compiler/run/result.h"

/* Where the passes run. */
typedef enum {
    OPT_AS_PROGRAM, /* in an `opt`, which is started for each run */
    OPT_IN_CHILD,   /* in a child that has the loaded LLVM, and serves one run after another */
    OPT_IN_PROCESS, /* here, with no limits: for a process that is itself a watched child */
} OptMode;

/* How long a run may take before it counts as a hang. A large module gets longer under each. */
typedef enum {
    TIMEOUT_FULL,  /* the configured time */
    TIMEOUT_SHORT, /* half a second: for small cases, whose hangs are given the full time later */
    TIMEOUT_BATCH, /* a quarter of a second: a batch that takes longer is only split */
} OptTimeout;

/* Something that is run in the place of an optimizer's program, and sets its own limits. */
typedef struct {
    ProcessResult (*run)(const void *state, const StringList *command, const Text *input, Arena *arena);
    const void *state;
} OptSubstitute;

typedef struct {
    OptConfig config;
    OptMode mode;
    const char *program; /* an `opt` that does the same, as a user would type it */
    const char *llc;     /* the same for the back end */
    const char *library; /* that is under test; NULL for the default LLVM, and for a program that was named */
    bool has_stand_ins;  /* the library has no programs, so those two are ubhunt-libopt and ubhunt-libllc */
    const char *version;
    unsigned release; /* whose syntax and semantics hold: the version's, or the newest that we know */
    bool newer_than_known;
    uint64_t stamp; /* of the program's file, when it was opened */
    Helper helper;
    OptSubstitute substitute; /* its `run` is NULL if there is none */
    double seconds_in_llvm;   /* on batches: parsing, passes, verifying and freeing */
} Optimizer;

/* The first run may start a child, so the caller closes it. A copy must not be made by assignment while it
 * has one. */
bool optimizer_open(Optimizer *optimizer, OptConfig config, Arena *arena, Error *error);
/* The `llc` if one was asked for, and else the `opt`; but the library, if those are stand-ins. */
const char *optimizer_tested_program(const Optimizer *optimizer);
/* Another of the programs that came with the optimizer's `opt`, such as "llvm-reduce"; or NULL. */
const char *optimizer_companion(const Optimizer *optimizer, const char *name, Arena *arena);
/* Is its program the `opt` that came with the loaded LLVM? */
bool optimizer_is_of_default_llvm(const Optimizer *optimizer, Arena *arena);
/* The one of its programs that is that tool. */
const char *optimizer_program(const Optimizer *optimizer, const Tool *tool);
/* The words that start one of its programs. */
StringList optimizer_launcher(const Optimizer *optimizer, const char *program, Arena *arena);
/* Does the pipeline run in this very process? */
bool optimizer_runs_here(const Optimizer *optimizer, const Pipeline *pipeline);
/* Is its program still the one that was opened? Asking for the version sees through a wrapper, but is
 * slower. */
bool optimizer_is_unchanged(const Optimizer *optimizer, bool asks_version, Error *error);
/* False if it does not print a module that we can read, as with a wrapper that adds a banner. A hang counts
 * only under TIMEOUT_FULL. A crash does not count, because that is a failure to be reported. */
bool optimizer_check_output(const Optimizer *optimizer, OptTimeout timeout, Error *error);
/* Ends its child, if it has one. It can still be used afterwards. */
void optimizer_close(Optimizer *optimizer);
/* The same optimizer as a user would run it: through its `opt`. There is nothing to close. */
Optimizer optimizer_as_program(const Optimizer *optimizer);
/* The same optimizer in this process, if it is the loaded LLVM. There is nothing to close. */
Optimizer optimizer_in_process(const Optimizer *optimizer);
/* The same through its `opt`, with one more argument. */
Optimizer optimizer_with_argument(const Optimizer *optimizer, const char *argument, Arena *arena);
/* A plugin is built for one release, and may crash any other. */
bool opt_loads_plugin(const OptConfig *config);
Optimizer optimizer_without_plugins(const Optimizer *optimizer, Arena *arena);

/* Short of TIMEOUT_FULL, the loaded LLVM counts as hung once it has spent so much CPU time on one case. */
double optimizer_seconds_for_a_case(const Pipeline *pipeline, size_t bytes);

/* The words of a command that runs the pipeline and prints the result, without the input file. */
StringList optimizer_command(const Optimizer *optimizer, const Pipeline *pipeline, Arena *arena);

/* The same without the program, or what a stand-in needs: the arguments for any opt or llc. */
StringList optimizer_arguments(const Optimizer *optimizer, const Pipeline *pipeline, Arena *arena);

/* Optimizes the text of a module. Only llc may run in this process. */
OptResult optimizer_run_text(Optimizer *optimizer, const Pipeline *pipeline, const Text *module,
                             OptTimeout timeout, Arena *arena);
/* The same for several modules, each in an `opt` of its own, all at the same time. */
OptResult *optimizer_run_at_once(const Optimizer *optimizer, const Pipeline *pipeline, const Text *modules,
                                 size_t count, OptTimeout timeout, Arena *arena);
/* How the detail begins if `opt` finishes, but prints what it cannot read back. That is invalid output too.
 */
extern const char opt_unreadable_output[];
/* Optimizes the text, on any backend, and parses the output. Unless the result is OPT_DONE, or for llc,
 * `*output` is NULL. The caller frees it. */
OptResult optimizer_run_to_module(Optimizer *optimizer, const Pipeline *pipeline, const Text *input,
                                  OptTimeout timeout, Arena *arena, Module **output);
