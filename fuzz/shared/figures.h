/* What this run of a campaign has counted so far, and where its time has gone. */
#pragma once

#include "fuzz/status.h"

#include <stdatomic.h>

enum { MESSAGE_BYTES = 1024 };

typedef struct {
    _Atomic uint64_t counts[COUNTS], microseconds[PHASES];
    _Atomic uint64_t bugs, hits, queued, corpus;
    _Atomic uint64_t unscreened; /* the failures that wait to be screened, but for those of low priority */
    char unsupported_reason[MESSAGE_BYTES]; /* the first that was given; cut short if need be */
} Figures;

/* Counts a failure that a full queue had no room for. */
void figures_count_dropped(Figures *figures);
/* Charges the time since `*start` to the phase, and starts anew. */
void figures_charge(Figures *figures, Phase phase, double *start);
