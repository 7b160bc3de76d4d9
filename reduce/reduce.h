/* Shrinking a finding, without leaving its bug. */
#pragma once

#include "triage/triage.h"

typedef struct {
    double seconds; /* after which the best so far is the result; 0 for no limit */
    /* Called with each finding that is smaller than the last, and says whether to go on; may be NULL. */
    bool (*progress)(void *state, const Finding *finding);
    void *state;
    Triage *baseline; /* an optimizer that must go on getting it right; or NULL */
} ReduceOptions;

typedef struct {
    Finding finding;
    const char *pass; /* the guilty one */
    bool called_off;  /* by `progress`; there is then no result */
} Reduced;

/* Removes undef if the bug allows it, cuts the pipeline down to the guilty pass, and shrinks the source until
 * no reduction applies. The result has the same kind of failure, no more undef, and canonical names. */
Reduced reduce_finding(Triage *triage, Finding finding, ReduceOptions options, Arena *arena);
