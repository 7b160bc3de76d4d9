/* The key of a cause: one line, which the findings of one cause share. */
#pragma once

#include "compiler/pipeline/passes.h"
#include "triage/cause/cause.h"

/* The cause has all but its key and its ID. `part` names the pass, or the shared code that is at fault. */
const char *key_of_cause(const Cause *cause, const Finding *finding, const char *part, Arena *arena);
/* What the guilty pass has rebuilt, if the cause is a miscompilation by such a pass. */
Rebuilding key_rebuilding(const Cause *cause);
/* The families of the operations that feed the phis of the function's loops, apart from plain counters. */
OpSet key_carried_operations(const IrFunction *function, Arena *arena);
