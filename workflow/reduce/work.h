/* What the parts of a reduction job share. Those that return a code leave their words in `message` or
 * `error`. */
#pragma once

#include "triage/input.h"
#include "workflow/investigate.h"
#include "workflow/reduce/job.h"

typedef struct {
    ReduceJob *job;
    Arena *arena;
    Triage triage;
    InputFile input;
    Catalog shipped;
    bool handed_off;    /* an older llvm-reduce has had its turn */
    const char *remark; /* a sentence for the report; or NULL */
    Text message, warnings;
    Error error;
} Work;

/* job.c. Writes the best result so far, after a RUN line unless `pipeline` is NULL; and shows the
 * progress. */
bool work_save(const ReduceJob *job, const Optimizer *optimizer, const Pipeline *pipeline, const char *module,
               Error *error);
/* An investigation that saves each smaller result, and hands a module to an older llvm-reduce where it
 * must. */
Investigation work_investigation(Work *work, Stage last_stage);
/* Adds the line that says how far the bug was reduced. */
void work_describe_sizes(Work *work, const Bug *bug);

/* by_test.c */
int work_by_test(Work *work);

/* older_llvm_reduce.c: the `cut_elsewhere` of ReduceOptions, with a Work as its state. */
const char *reduce_with_older_llvm(void *state, const Triage *triage, const Finding *finding,
                                   const ModuleTest *test);
