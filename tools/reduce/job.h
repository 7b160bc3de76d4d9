/* The work of ubreduce, done in a child: find the failure in a file, reduce it, and write the results. */
#pragma once

#include "reduce/module/delta.h"
#include "report/bug.h"

typedef struct {
    const char *path;
    Text contents;
    Optimizer *optimizer;
    StringList pipelines;        /* to try, in order */
    const char *output, *report; /* the second may be NULL */
    const char *test;            /* the user's own, in place of the optimizer; or NULL */
    StringList test_arguments;
    const char *directory; /* for files that are needed only meanwhile */
    uint64_t jobs;
    bool no_undef_inputs;
    double deadline;
    int progress; /* a terminal to show it on, or -1 */
} ReduceJob;

enum { REDUCE_DONE = 0, REDUCE_NO_FAILURE = 1, REDUCE_BAD_INPUT = 2 };

typedef struct {
    int code;
    const char *message;  /* describes the result, or says why there is none */
    const char *warnings; /* one to a line */
} ReduceReply;

/* For a Helper whose state is a ReduceJob. */
void reduce_job_serve(void *state, const Text *request, Text *reply);
/* The result points into `reply`. */
ReduceReply reduce_job_read_reply(const Text *reply);

/* What the parts of the job have in common. Those that return a code leave their words in `message`. */
typedef struct {
    const ReduceJob *job;
    Arena *arena;
    Triage triage;
    const char *original; /* the input, as text for the optimizer */
    Text readable;        /* and for the linked LLVM */
    bool handed_off;      /* an older llvm-reduce has had its turn */
    Text message, warnings;
    Error error;
} Work;

/* Writes the best result so far, after a RUN line unless `pipeline` is NULL; and shows the progress. */
bool work_save(const ReduceJob *job, const char *pipeline, const char *module, Error *error);

/* input.c. Sets `original` and `readable`. */
bool input_read(Work *work);

/* cases.c: the functions of a module, each with what it calls. */
typedef struct {
    IrCases exact, sketches; /* a function is sketched if it has no exact case; each smallest first */
    size_t functions;
    const char *unsupported; /* what first stood in the way of an exact case; or NULL */
} ModuleCases;

/* False if the linked LLVM does not accept the module. */
bool cases_read(const char *name, const Text *module, unsigned release, ModuleCases *cases, Error *error);
/* The few that are worth a try, once the module has been cut down. */
IrCases cases_likely(const char *module, unsigned release, Arena *arena);

/* search.c. Sets `found`, with no source if only the whole file shows the failure. */
int search_for_failure(Work *work, Finding *found);

/* whole.c. Cuts down a file on which `found` shows, and its pipeline. If one of its cases then fails alike,
 * that becomes the finding; else this returns the module, and sets `pass`. */
const char *whole_reduce(Work *work, Finding *found, const char **pass);

/* script.c */
int script_reduce(Work *work);
bool script_accepts(const ReduceJob *job, const char *path, Arena *arena);

/* handoff.c. Has an older release's llvm-reduce cut the module, with this program as its test. `expected` is
 * the failure to keep to, or NULL for the user's test. Returns the best that it found; NULL if it cannot be
 * run. */
const char *handoff_reduce(Work *work, const Optimizer *release, const char *module, const Finding *expected,
                           const ModuleTest *test);
/* That test: is the job's file interesting? If so, it is kept as the best so far. */
bool handoff_judge(const ReduceJob *job, const char *expected_detail, Arena *arena);
