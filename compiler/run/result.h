/* How the optimizer is set up, and what comes of one run of it. */
#pragma once

#include "base/process.h"
#include "compiler/pipeline/pipeline.h"
#include "ir/ir.h"

enum { OPT_DEFAULT_SECONDS = 10, OPT_MEGABYTES = 4096 };

/* The entries of a batch are called "case.0", "case.1" and so on. */
#define BATCH_ENTRY_PREFIX "case."
/* How the log of a crash names one. */
#define OPT_NAMES_CASE " on function \"" BATCH_ENTRY_PREFIX

typedef struct {
    const char *program; /* an `opt`; or NULL */
    const char *library; /* that is tested if no program is named; NULL for the loaded LLVM */
    StringList arguments;
    const char *llc;          /* the back end that was asked for, in place of an `opt`; or NULL */
    StringList llc_arguments; /* they go into each of its pipelines */
    const char *triple, *cpu; /* or NULL */
    const char *file_triple;  /* that of the file in hand, which holds if `triple` is NULL; or NULL */
    double seconds;           /* for one run, after which it counts as a hang; 0 for the default */
    double deadline;          /* by which the whole job must end, on clock_now; or 0 */
} OptConfig;

typedef enum {
    OPT_DONE,
    OPT_CRASHED,
    OPT_HUNG,        /* or ran out of memory */
    OPT_INVALID,     /* its output failed its own verifier */
    OPT_REJECTED,    /* it did not accept the input, the pipeline or an argument */
    OPT_UNSUPPORTED, /* we cannot read or import its output */
} OptStatus;

static inline bool opt_status_is_failure(OptStatus status) {
    return status == OPT_CRASHED || status == OPT_HUNG || status == OPT_INVALID;
}

/* Did the program get to its end, whether or not its output is of use? */
static inline bool opt_status_has_finished(OptStatus status) {
    return status == OPT_DONE || status == OPT_UNSUPPORTED;
}

typedef struct Execution Execution;

typedef struct {
    OptStatus status;
    const char *detail; /* one line on what went wrong, the same each time it does */
    const char *log;    /* all that it wrote to its standard error */
    size_t suspect; /* of a batch that failed: one more than the place of the case that seems guilty; or 0 */
    bool was_cut_short; /* it counts as hung, but had less than its time, because the deadline was near */
    bool was_skipped;   /* its batch had failed too often to be split any further */
    Text output;        /* of a run on text */
    IrCase *target;     /* of a run on a case */
    /* Of a run of the back end on a case: */
    const Text *object;         /* it may hold other cases too; NULL if the target's code cannot be run */
    const char *symbol;         /* the name of the entry in it */
    const Execution *execution; /* once it has been run */
} OptResult;

/* What the end of a child and its standard error mean. */
OptResult opt_failure(const ProcessResult *process, Arena *arena);
