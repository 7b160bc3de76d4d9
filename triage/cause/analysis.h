/* Is the fault in an analysis or the constant folder, and not in the fold that trusted it? */
#pragma once

#include "compiler/trace/location.h"
#include "triage/triage.h"

typedef struct {
    const char *function; /* NULL if no analysis was seen to be at fault */
    const char *file;
    const char *claim;   /* what it gets wrong, in words: "the known bits of a mul" */
    bool is_wrong_alone; /* it was seen to be wrong without the fold */
} Analysis;

/* Asks the analyses of values about each instruction of the finding's case. */
Analysis analysis_find_wrong_claim(const Triage *triage, const Finding *finding, Arena *arena);
/* Has the instructions of the finding's case folded on constants. Returns the first of those findings that is
 * a failure; its kind is FAILURE_NONE if there is none. */
Finding analysis_find_wrong_constant(const Triage *triage, const Finding *finding, Arena *arena);
