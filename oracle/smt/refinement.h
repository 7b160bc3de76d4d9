/* What it takes for one encoded side to refine the other. */
#pragma once

#include "oracle/smt/encoder.h"

typedef struct {
    /* If the source can make this true, the target may do anything. */
    Term excuse;
    /* Else it must make each of these true. No two share a pick of the source, so each is a matter of its
     * own. */
    Terms demands;
    /* Some run goes beyond the unrolling, without the source being undefined before. */
    Term uncovered;
} Refinement;

Refinement refinement_of(Encoder *source, Encoder *target);
/* It holds only if the source is always undefined. */
Refinement refinement_by_anything(Encoder *source);
