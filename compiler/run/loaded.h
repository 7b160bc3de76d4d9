/* Running the LLVM that this process has loaded. */
#pragma once

#include "base/helper.h"
#include "compiler/module.h"
#include "compiler/pipeline/llc.h"
#include "compiler/run/result.h"

/* Can it run the pipeline? Only a real llc takes all of llc's arguments. */
bool loaded_takes(const Pipeline *pipeline);
/* The data layout of the triple's back end; "" if there is none. */
const char *loaded_layout(const char *triple, Arena *arena);
/* Runs the back end in this process. With no triple among the options, it is the module's, or else the
 * host's. */
OptResult loaded_compile(LlcOptions options, const Text *input, Arena *arena);
/* Runs passes in this process. With no triple in `target`, the module's own holds. If they succeed, the
 * caller gets the module, and frees it. An invalid input is always rejected, but that is looked for in
 * advance only if `verifies_first`. */
OptResult loaded_optimize(const char *passes, LlcOptions target, bool verifies_first, const Text *input,
                          Arena *arena, Module **module);
/* For a process that stands in for opt or llc: sets LLVM's options, and has it print its stack if it crashes.
 */
void loaded_act_as_program(StringList options, Arena *arena);
/* For such a process: prints each pass of the pipeline. False if this LLVM cannot say. */
bool loaded_print_pipeline(const char *passes, LlcOptions target, Arena *arena);
/* Runs any pipeline in this process. If passes succeed, the caller gets the module, and frees it. */
OptResult loaded_run(const OptConfig *config, const Pipeline *pipeline, const Text *input, Arena *arena,
                     Module **module);

typedef struct {
    double seconds;            /* for the whole run, by the clock */
    double seconds_for_a_case; /* of CPU time; 0 for no limit */
} LoadedLimits;

/* Runs it in the helper's child. A zeroed helper is ready; its child keeps the configuration that it started
 * with. */
OptResult loaded_run_in_child(Helper *helper, OptConfig *config, const Pipeline *pipeline, const Text *input,
                              LoadedLimits limits, Arena *arena);
