/* Optimizing cases. A batch is several cases in one module, which saves starting the optimizer for each. */
#pragma once

#include "compiler/run/optimizer.h"

/* A module has one triple and one layout. */
bool batch_can_share(const IrCase *one, const IrCase *other);
/* A case that is alone keeps its names. */
Text batch_print(IrCases cases, unsigned release, Arena *arena);
const char *batch_entry_name(IrCases cases, size_t index, Arena *arena);
/* The pipeline as it is run on cases: code that can be run is compiled to an object. */
const Pipeline *batch_pipeline(const Pipeline *pipeline, Arena *arena);
/* What a batch appends to the names of that entry's callees and globals: ".3" for "case.3", else "". */
const char *batch_suffix(const char *entry_name);

/* Optimizes the cases, and returns a result for each. If the batch fails, it is split until each failure has
 * its case. `timeout` is for a case that is alone. */
OptResult *batch_optimize(Optimizer *optimizer, const Pipeline *pipeline, IrCases cases, OptTimeout timeout,
                          Arena *arena);

/* A part of a batch that fails, though none of its own parts does. */
typedef struct {
    const char *module; /* NULL if there is none */
    OptResult result;
} JointFailure;

/* Like batch_optimize, for a caller that has printed the batch already. Once `most_failures` cases are known
 * to fail, of which a hang counts as three, the splitting stops, and the cases that have no result yet are
 * OPT_UNSUPPORTED. */
OptResult *batch_optimize_printed(Optimizer *optimizer, const Pipeline *pipeline, IrCases cases,
                                  const Text *module, OptTimeout timeout, size_t most_failures,
                                  JointFailure *joint, Arena *arena);
/* Runs the loaded LLVM in this process, and throws the result away. */
void batch_run_for_coverage(const Optimizer *optimizer, const Pipeline *pipeline, IrCases cases,
                            Arena *arena);
