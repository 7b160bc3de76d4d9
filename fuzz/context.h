/* What each process of a campaign starts with. The pointers lead to memory that all of them share. Any
 * process may be killed at any moment, so there are no locks, and nothing in that memory is needed to
 * resume. */
#pragma once

#include "compiler/trace/coverage.h"
#include "fuzz/campaign.h"
#include "fuzz/shared/budget.h"
#include "fuzz/shared/control.h"
#include "fuzz/shared/known.h"
#include "fuzz/shared/mailbox.h"
#include "fuzz/shared/schedule.h"
#include "fuzz/shared/varied.h"

#include <limits.h>

enum { BATCH_TEXT_BYTES = 2 << 20, REWRITE_FEATURES = 1 << 20 };

/* What a worker is doing, so that its death can be explained. */
typedef enum {
    ACTIVITY_GENERATING,
    ACTIVITY_LLVM,
    ACTIVITY_CHECKING,
    ACTIVITY_SOLVING,
    ACTIVITY_COVERAGE,
    ACTIVITY_RECOGNISING,
} Activity;

/* The shared memory that belongs to one child. */
typedef struct {
    _Atomic Activity activity;
    _Atomic double deadline; /* after which it counts as hung; 0 for none */
    /* past which it does too, since a pass that runs away often eats memory */
    _Atomic uint64_t most_megabytes;
    _Atomic double cpu_seconds;
    /* The batch in hand. If the worker dies, the next one goes through it again with care. */
    _Atomic size_t batch_length; /* of its module; 0 if there is none */
    BatchPlan batch_plan;
    uint64_t batch_first;
    double batch_start;
    bool batch_is_redone;
    int crash_signal;             /* with which LLVM ended the last worker on this batch; or 0 */
    size_t cases_taken;           /* how many of the backlog's numbers the batch has */
    size_t cases_counted;         /* of the batch. If it is redone, these are checked again, but count once */
    char batch[BATCH_TEXT_BYTES]; /* its pipeline, a NUL, and its module */
} WorkerSlot;

static inline const char *slot_module(const WorkerSlot *slot) {
    return slot->batch + strlen(slot->batch) + 1;
}

/* What a triage worker has in hand. */
typedef struct {
    _Atomic bool is_busy;
    _Atomic uint64_t form;   /* of its item, or 0. The others leave failures of that form alone meanwhile */
    char item[NAME_MAX + 1]; /* the name that it had in the queue; or "" */
} TriageSlot;

/* The work that no worker has taken yet. */
typedef struct {
    _Atomic uint64_t next_case, end_case; /* within the shard */
    _Atomic uint64_t next_seed;           /* each seed is run once as it is */
    _Atomic uint64_t next_entry;          /* and each old entry of the corpus for its coverage */
} Backlog;

/* Which features of rewrite.h have been seen. */
typedef struct {
    _Atomic uint64_t count;
    _Atomic bool seen[REWRITE_FEATURES];
} SeenRewrites;

/* Which sites of the focus have been reached. */
typedef struct {
    _Atomic uint64_t count; /* of those within the focus itself */
    _Atomic bool is_reached[];
} FocusProgress;

typedef struct {
    const Campaign *campaign;
    Control *control;
    Figures *figures;
    Schedule *schedule;
    Budget *budget;
    Backlog *backlog;
    Mailbox *mailbox;
    Known *known;
    Varied *varied;
    SeenRewrites *rewrites;
    FocusProgress *focus;
    CoverageTable *coverage;  /* NULL where breakpoints cannot work */
    WorkerSlot *slot;         /* its own */
    TriageSlot *triage_slots; /* one for each job */
    unsigned number; /* of its job, from 0. A job is a worker and a triage worker, which take turns */
    bool guided;
    StringList old_entries;            /* the corpus at the start */
    const char *corpus, *queue, *bugs; /* directories */
    const char *origin;                /* the name of this campaign, under which hits are counted */
} CampaignContext;

_Noreturn void worker_main(const CampaignContext *context);
_Noreturn void triage_worker_main(const CampaignContext *context);
/* libfuzzer/guide.c; or NULL, if the build has no libFuzzer. */
extern void (*const guide_main)(const CampaignContext *context);
