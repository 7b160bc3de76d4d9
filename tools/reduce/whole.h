/* Reducing a file as a whole module: by the user's test, or for a failure that no case of ours shows. */
#pragma once

#include "tools/reduce/job.h"

/* Each returns one of the job's codes, with its message in `message` or, for bad input, in `error`. */
int whole_reduce_by_test(const ReduceJob *job, const char *module, Text *message, Error *error);

/* If a pipeline crashes, hangs or gives invalid IR on the module, sets `pipeline` and returns the smallest
 * module found that fails in the same way; else NULL. */
const char *whole_reduce_failure(const ReduceJob *job, const char *module, const char **pipeline,
                                 const char **detail, Arena *arena);
/* The module as the file to write: after a RUN line, unless `pipeline` is NULL. */
const char *whole_file(const ReduceJob *job, const char *pipeline, const char *module, Arena *arena);
