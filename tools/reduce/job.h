/* The work of ubreduce, which runs in a child: find the failure in a file, reduce it, and write the results.
 */
#pragma once

#include "opt/opt.h"

typedef struct {
    const char *path;
    Text contents;
    Optimizer *optimizer;
    StringList pipelines;        /* to try, in order */
    const char *output, *report; /* the second may be NULL */
    const char *test;            /* the user's own, in place of the optimizer; or NULL */
    StringList test_arguments;
    bool no_undef_inputs;
    double seconds; /* for reducing; 0 for no limit */
    int progress;   /* a terminal to show it on, or -1 */
} ReduceJob;

enum { REDUCE_DONE = 0, REDUCE_NO_FAILURE = 1, REDUCE_BAD_INPUT = 2 };

/* Writes the best result so far, and shows a line of progress. */
void reduce_job_save(const ReduceJob *job, const char *file, const char *progress);

/* For a Helper whose state is a ReduceJob. The reply is one of the codes above, as a digit, then the message.
 */
void reduce_job_serve(void *state, const Text *request, Text *reply);
