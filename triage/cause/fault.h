/* The place in LLVM's source that is to blame for a finding. */
#pragma once

#include "compiler/trace/location.h"
#include "triage/cause/analysis.h"
#include "triage/cause/step.h"

typedef struct {
    Location location;
    Analysis analysis;
    const char *why_unknown; /* if the location has no function */
} Fault;

/* `culprit` is the instruction of the step's target that is known to be wrong, or IR_NONE. For the last
 * flag, see location_of_rewrite. */
Fault fault_find(const Triage *triage, const Finding *finding, const Step *step, IrRef culprit,
                 bool blames_simplifier, Arena *arena);
