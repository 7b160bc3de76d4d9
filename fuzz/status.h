/* What a campaign counts. */
#pragma once

#include "base/text.h"
#include "base/vec.h"

typedef enum {
    COUNT_FUNCTIONS,
    COUNT_MUTANTS,
    COUNT_UNCHANGED,
    COUNT_TESTED, /* the evaluator saw nothing wrong */
    COUNT_PROVED,
    COUNT_UNSUPPORTED,
    COUNT_FAILURES,
    COUNT_SOLVER_FAILURES, /* those of them that the first round of the evaluator did not settle */
    COUNT_RECOGNISED,
    COUNT_REDUCED,
    COUNT_DISCARDED, /* failures that were neither queued nor counted for a bug */
    COUNT_UNCONFIRMED,
    COUNT_SILENCED,
    COUNT_DIFFERING,
    COUNT_BASELINE_FAILURES,
    COUNT_RESTARTS,
    COUNT_INCIDENTS,
    /* the source is large, or the oracle does not model it; so it could only crash, hang or give invalid
       output */
    COUNT_UNJUDGED,
    COUNT_DROPPED, /* those of the discarded that had a form, but found too many waiting in the queue */
    COUNT_SLOW,    /* they seemed to hang, but finished within the full time */
    COUNT_BATCH_FAILURES, /* batches that failed, though none of their functions does */
    COUNT_GUIDED,         /* the mutants of entries that the guide chose */
    COUNT_SKIPPED,        /* never compiled, as their batches failed too often; not among the functions */
    COUNT_CLAIMS,         /* of analyses, that the evaluator has tested */
    COUNT_DOUBTED_CLAIMS, /* those of them that seemed false */
    COUNTS
} Count;

/* Where the time goes. */
typedef enum {
    PHASE_GENERATING, /* and printing */
    PHASE_LLVM,
    PHASE_CHECKING, /* importing and evaluating */
    PHASE_SOLVING,
    PHASE_COVERAGE,
    PHASE_RECOGNISING,
    PHASE_SCREENING,
    PHASE_REDUCING_NEW,
    PHASE_REDUCING_DUPLICATES,
    PHASES
} Phase;

extern const char *const count_names[COUNTS];
extern const char *const phase_names[PHASES];

typedef struct {
    uint64_t counts[COUNTS];
    double phases[PHASES];
    double cpu_seconds, seconds;
} Totals;

void totals_add(Totals *totals, const Totals *more);

typedef struct {
    Totals all, recent; /* of all runs on the directory, and of this one */
    uint64_t bugs, queued, coverage, corpus, megabytes;
    double last_bug, last_discovery; /* the seconds into this run at which they came; or -1 */
    const char *feedback;            /* what `coverage` counts */
    const char *limitation;          /* why there is no better feedback; or NULL */
    const char *first_unsupported;   /* why; or NULL */
    const double *workload_seconds;  /* for each workload, in this run */
    StringList notes;                /* on what was damaged in the directory at the start */
    bool finishing;
} CampaignStatus;
