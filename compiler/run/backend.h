/* The two back ends, and the reading of what they say. */
#pragma once

#include "compiler/module.h"
#include "compiler/run/optimizer.h"

/* linked.c. On success the caller gets the module, and frees it. */
OptResult linked_run(const OptConfig *config, const char *pipeline, const Text *input, Arena *arena,
                     Module **module);
/* Serves a Helper whose state is an OptConfig. */
void linked_serve(void *state, const Text *request, Text *reply);
OptResult linked_run_in_child(Optimizer *optimizer, const char *pipeline, const Text *input, double seconds,
                              Arena *arena);

/* failure.c. From now on a crash of this process leaves a stack that opt_failure can read. */
void opt_print_stack_on_crash(void);
/* What a child's end and its last words mean. */
OptResult opt_failure(const ProcessResult *process, Arena *arena);
