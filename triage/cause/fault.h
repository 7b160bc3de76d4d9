/* What a trace shows of a finding: the function that last changed the IR, and any analysis that is wrong. */
#pragma once

#include "compiler/trace/location.h"
#include "triage/cause/analysis.h"
#include "triage/cause/step.h"

typedef struct {
    Location location;
    Analysis analysis;
    const char *why_unknown; /* if the location has no function */
} Fault;

typedef struct Cause Cause;

/* The cause has its step, its repair and its signature. */
Fault fault_find_in_pass(const Triage *triage, const Finding *finding, const Cause *cause, Arena *arena);
Fault fault_find_in_back_end(const Triage *triage, const Finding *finding, const Cause *cause, Arena *arena);
