/* Asking an optimizer about a pipeline. */
#pragma once

#include "compiler/run/optimizer.h"

/* Does the optimizer accept the pipeline, and its own arguments? */
bool pipeline_check(Optimizer *optimizer, const Pipeline *pipeline, Error *error);
/* The passes that it runs, in order, each inside its adaptors: "function(loop(indvars))". If the optimizer
 * cannot say what a default pipeline holds, that stays one pass. */
StringList pipeline_split(Optimizer *optimizer, const Pipeline *pipeline, Arena *arena);
