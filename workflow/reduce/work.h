/* What the parts of a reduction job share. Those that return a code leave their words in `message` or
 * `error`. */
#pragma once

#include "triage/input.h"
#include "triage/program/tie.h"
#include "workflow/investigate.h"
#include "workflow/reduce/job.h"

/* What is known of a program that misbehaves. */
typedef struct {
    Comparison comparison;   /* it has no units until it is needed */
    ProgramFailure whole;    /* of its file, under all the passes */
    ProgramFailure narrowed; /* the same, of the guilty pass and the fewest functions; or no failure */
    const char *function;    /* the one of those; or NULL */
    bool is_latent;      /* `narrowed` is an earlier step, after which the program does not misbehave yet */
    const char *account; /* sentences on how it was run, if that has shown nothing; or NULL */
    bool is_unchecked;   /* it was run on the machine, and no sanitizer got to its end */
    bool was_same;       /* it was compared, back end and all, and showed no difference */
} Symptom;

typedef struct {
    ReduceJob *job;
    Arena *arena;
    Triage triage;
    InputFile input;
    Catalog shipped;
    Symptom symptom;
    bool tried_older_reducer; /* an older llvm-reduce has had its turn */
    const char *remark;       /* a sentence for the report; or NULL */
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

/* Shows what is being done. */
void work_show(const ReduceJob *job, const char *activity);
/* Writes the result of an investigation, and says what the bug is. */
int work_conclude(Work *work, Conclusion conclusion, const Bug *bug);

/* by_search.c */
int work_by_search(Work *work);
int work_reduce_and_report(Work *work, const Finding *found);

/* by_calls.c. For a file without a main, and a back end. `called` gets the functions whose code was run, and
 * did no wrong. */
int work_by_calls(Work *work, StringList *called);

/* by_program.c. Builds the program, and runs it on the machine. WORK_GOES_ON if that has shown nothing, but a
 * search of the input may. */
enum { WORK_GOES_ON = -1 };
int work_by_program(Work *work);
extern const char work_next_step_for_program[];
/* The comparison of the symptom, with that optimizer and those passes; false unless it shows a difference. */
bool work_reproduce(Work *work, Optimizer *optimizer, const Pipeline *pipeline);
/* Gives the program's own undefined behaviour as the answer. */
int work_blame_program(Work *work, const char *undefined);

/* tie.c: the `is_wanted` of an Investigation, with a Work as its state. Its remark says what the bug has to
 * do with the symptom. */
bool work_tie_to_program(void *state, Bug *bug);
/* A sentence on a way round the symptom, after a space; or "". */
const char *work_find_workaround(Work *work, SourceLine place);

/* by_test.c */
int work_by_test(Work *work);

/* older_llvm_reduce.c: the `cut_elsewhere` of ReduceOptions, with a Work as its state. */
const char *reduce_with_older_llvm(void *state, const Triage *triage, const Finding *finding,
                                   const ModuleTest *test);
