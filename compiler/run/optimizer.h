/* Running LLVM's optimizer: the one that we are linked with, or any `opt`. Unless it is `direct`, it
 * runs in a child, with limits on time and memory. */
#pragma once

#include "base/helper.h"
#include "compiler/module.h"

enum { OPT_DEFAULT_SECONDS = 10, OPT_MEGABYTES = 4096 };

typedef struct {
    const char *program; /* NULL for the linked LLVM */
    StringList arguments;
    const char *triple, *cpu; /* or NULL */
    double seconds;           /* for one run, after which it counts as a hang; 0 for the default */
} OptConfig;

typedef struct {
    OptConfig config;
    bool external;
    const char *program; /* an `opt` that does the same, as a user would type it */
    const char *version;
    unsigned release; /* whose syntax and semantics hold: the version's, or the newest that we know */
    bool newer_than_known;
    /* The linked LLVM runs in the calling process. For one that is itself a child, and is watched. */
    bool direct;
    /* A run counts as hung after half a second. For small cases, whose hangs get their full time later. */
    bool hasty;
    Helper helper;
    double seconds_in_llvm; /* on batches: parsing, passes, verifying and freeing */
} Optimizer;

/* The Optimizer must stay where it is until it is closed. */
bool optimizer_open(Optimizer *optimizer, OptConfig config, Arena *arena, Error *error);
void optimizer_close(Optimizer *optimizer);
/* The same optimizer as a user would run it: through its `opt`. There is nothing to close. */
Optimizer optimizer_as_program(const Optimizer *optimizer);
/* A plugin is built for one release, and may crash any other. */
bool opt_loads_plugin(const OptConfig *config);

/* installed.c */
typedef VEC(Optimizer) Optimizers;
/* Each `opt` and `opt-N` on the PATH, one for each version, oldest first. There is nothing to close. */
Optimizers optimizers_installed(Arena *arena);
/* Another of the programs that came with the optimizer's `opt`, such as "llvm-reduce"; or NULL. */
const char *optimizer_companion(const Optimizer *optimizer, const char *name, Arena *arena);

/* The words of a command that runs the pipeline and prints the result, but for the input file. */
StringList optimizer_command(const Optimizer *optimizer, const char *pipeline, Arena *arena);

typedef enum {
    OPT_DONE,
    OPT_CRASHED,
    OPT_HUNG,        /* or ran out of memory */
    OPT_INVALID,     /* its output failed its own verifier */
    OPT_REJECTED,    /* it did not accept the input, the pipeline or an argument */
    OPT_UNSUPPORTED, /* we cannot read or model its output */
} OptStatus;

typedef struct {
    OptStatus status;
    const char *detail; /* one line on what went wrong, the same each time it does */
    const char *log;    /* all that it said */
    Text output;        /* from optimizer_run_text */
    IrCase *target;     /* from optimizer_run_cases */
} OptResult;

OptResult optimizer_run_text(Optimizer *optimizer, const char *pipeline, const Text *module, Arena *arena);
/* The same for several modules, each in an `opt` of its own, all at the same time. */
OptResult *optimizer_run_at_once(const Optimizer *optimizer, const char *pipeline, const Text *modules,
                                 size_t count, Arena *arena);
/* Parses the output of such a run; NULL if it failed. Output that we cannot read makes the result
 * OPT_UNSUPPORTED. */
Module *opt_read_output(OptResult *result, Arena *arena);
/* A module has one triple and one layout. */
bool opt_can_share_batch(const IrCase *one, const IrCase *other);
/* Optimizes the cases in one module. If that fails, it is split until each failure has its case. */
OptResult *optimizer_run_cases(Optimizer *optimizer, const char *pipeline, IrCases cases, Arena *arena);

/* The two halves of that, for a caller that must know what is running. */
Text opt_print_batch(IrCases cases, unsigned release, Arena *arena);
OptResult *optimizer_run_batch(Optimizer *optimizer, const char *pipeline, IrCases cases, const Text *module,
                               Arena *arena);
/* Runs the linked LLVM in this process, and throws the result away. */
void optimizer_run_for_coverage(const Optimizer *optimizer, const char *pipeline, IrCases cases,
                                Arena *arena);
/* What a batch appends to the names of that entry's callees and globals: ".3" for "case.3", else "". */
const char *opt_batch_suffix(const char *entry_name);
