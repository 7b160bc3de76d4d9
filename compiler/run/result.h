/* How the optimizer is set up, and what comes of one run of it. */
#pragma once

#include "base/process.h"
#include "ir/ir.h"

enum { OPT_DEFAULT_SECONDS = 10, OPT_MEGABYTES = 4096 };

typedef struct {
    const char *program; /* NULL for the linked LLVM */
    StringList arguments;
    const char *llc;          /* the back end that was asked for, in place of an `opt`; or NULL */
    StringList llc_arguments; /* they go into each of its pipelines */
    const char *triple, *cpu; /* or NULL */
    double seconds;           /* for one run, after which it counts as a hang; 0 for the default */
} OptConfig;

typedef enum {
    OPT_DONE,
    OPT_CRASHED,
    OPT_HUNG,        /* or ran out of memory */
    OPT_INVALID,     /* its output failed its own verifier */
    OPT_REJECTED,    /* it did not accept the input, the pipeline or an argument */
    OPT_UNSUPPORTED, /* we cannot read or import its output */
} OptStatus;

typedef struct Execution Execution;

typedef struct {
    OptStatus status;
    const char *detail; /* one line on what went wrong, the same each time it does */
    const char *log;    /* all that it wrote to its standard error */
    Text output;        /* of a run on text */
    IrCase *target;     /* of a run on a case */
    /* Of a run of the back end on a case: */
    const Text *object;         /* it may hold other cases too; NULL if the target's code cannot be run */
    const char *symbol;         /* the name of the entry in it */
    const Execution *execution; /* once it has been run */
} OptResult;

/* What the end of a child and its standard error mean. */
OptResult opt_failure(const ProcessResult *process, Arena *arena);
/* From now on, a crash of this process prints a stack that opt_failure can read. */
void opt_print_stack_on_crash(void);
