/* Checking a pipeline pass by pass, where it cannot be decided as a whole. */
#pragma once

#include "workflow/check/check.h"

/* Runs one pass after another on the source, and checks each change. A last step leads to `target`, if the
 * passes give something else when they run apart. Empty if the pipeline has only one pass. */
CheckedSteps steps_check(Optimizer *optimizer, Oracle *oracle, const Pipeline *pipeline, const IrCase *source,
                         const IrCase *target, OracleOptions options, Arena *arena);
/* Refinement is transitive, so this is correct or bounded if every step is, and else unknown. */
VerdictKind steps_verdict(CheckedSteps steps);
