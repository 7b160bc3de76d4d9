/* Running compiled code, and holding it to what the evaluator says of its source. */
#pragma once

#include "compiler/run/executable.h"
#include "oracle/oracle.h"

typedef enum {
    EXECUTION_NOT_RUN,
    EXECUTION_NO_INPUT, /* the source is undefined, or does not return, on each input that was tried */
    EXECUTION_AGREED,
    EXECUTION_WRONG_RESULT,
    EXECUTION_WRONG_MEMORY,
    EXECUTION_SPLIT,   /* an atomic access */
    EXECUTION_DROPPED, /* a volatile access */
    EXECUTION_TRAPPED,
    EXECUTION_ENDLESS,
} ExecutionOutcome;

struct Execution {
    ExecutionOutcome outcome;
    /* why it was not run, on how many inputs it agreed, or a sentence on what is wrong */
    const char *summary;
    /* If it went wrong: */
    const char *details; /* the input, and the expected and the actual outcome, in several lines */
    const char *program; /* a module with a main that shows it */
    /* What that program must print, or NULL if several things would do; and what the harness saw, or NULL if
     * the code did not return. */
    const char *expected, *actual;
    const IrLane *arguments; /* of that input, all lanes in order */
    unsigned lane_count;
};

static inline bool execution_has_run(const Execution *execution) {
    return execution && execution->outcome >= EXECUTION_AGREED;
}

static inline bool execution_went_wrong(const Execution *execution) {
    return execution && execution->outcome > EXECUTION_AGREED;
}

/* The rule of refinement that wrong code breaks. */
static inline Reason execution_reason(const Execution *execution) {
    if (execution->outcome == EXECUTION_TRAPPED)
        return REASON_UB;
    return execution->outcome == EXECUTION_WRONG_RESULT || execution->outcome == EXECUTION_ENDLESS
               ? REASON_VALUE
               : REASON_MEMORY;
}

/* NULL stays NULL. */
const Execution *execution_copy(const Execution *execution, Arena *arena);

/* A back end, and how thoroughly its code is tested. */
typedef struct {
    Oracle *oracle;
    Optimizer *optimizer;
    const Pipeline *pipeline;
    unsigned release;
    unsigned rounds; /* of up to 128 inputs each */
} Executor;

/* Gives an execution to each result that is OPT_DONE. */
void execute_cases(const Executor *executor, IrCases cases, OptResult *results, Arena *arena);
/* Compiles a whole program with that pipeline, and runs it. */
bool execute_program(Optimizer *optimizer, const Pipeline *pipeline, const char *module, Sandbox sandbox,
                     ProcessResult *result, Error *error);
/* False if code for that triple is meant to be run, but the linker, the C library, the emulator or the
 * sandbox is missing or broken. */
bool execute_check_tools(Optimizer *optimizer, LlcOptions options, Error *error);
/* Does the execution's own program go wrong too, with no harness? Under an emulator it must also go right
 * with some other level or selector, which `control` then names; else that is NULL. */
bool execution_confirm(const Execution *execution, Optimizer *optimizer, const Pipeline *pipeline,
                       const Pipeline **control, Arena *arena);
/* The same back end at other levels, with the other selector, and with no optional features. */
Pipelines execute_other_pipelines(const Pipeline *pipeline, Arena *arena);
