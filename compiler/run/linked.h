/* Running the LLVM that we are linked with. */
#pragma once

#include "base/helper.h"
#include "compiler/module.h"
#include "compiler/run/result.h"

/* Can it run the pipeline? Only a real llc takes all of llc's arguments. */
bool linked_takes(const char *pipeline, Arena *arena);
/* The data layout of the triple's back end; "" if there is none. */
const char *linked_layout(const char *triple, Arena *arena);
/* Runs the back end in this process. */
OptResult linked_compile(const char *pipeline, const Text *input, Arena *arena);
/* Runs any pipeline in this process. If passes succeed, the caller gets the module, and frees it. */
OptResult linked_run(const OptConfig *config, const char *pipeline, const Text *input, Arena *arena,
                     Module **module);

typedef struct {
    double seconds;            /* for the whole run, by the clock */
    double seconds_for_a_case; /* of CPU time; 0 for no limit */
} LinkedLimits;

/* Runs it in the helper's child. A zeroed helper is ready; its child keeps the configuration that it started
 * with. */
OptResult linked_run_in_child(Helper *helper, OptConfig *config, const char *pipeline, const Text *input,
                              LinkedLimits limits, Arena *arena);
