/* What the processes of a campaign share, in memory. Any of them may be killed at any moment, so there are no
 * locks, and nothing here is needed to resume. */
#pragma once

#include "base/rng.h"
#include "compiler/trace/coverage.h"
#include "fuzz/campaign.h"
#include "fuzz/dedup/known.h"
#include "fuzz/store/entry.h"

enum {
    BATCH_TEXT_BYTES = 2 << 20,
    MESSAGE_BYTES = 1024,
    PICKS_KEPT = 32,
    NEWS_KEPT = 4096,
    NAME_BYTES = 64,
    REWRITE_FEATURES = 1 << 20,
    CORPUS_LIMIT = 40000,
};

/* Where a batch's cases come from: all but the first are mutants. */
typedef enum { FROM_GRAMMAR, FROM_SEEDS, FROM_OUTPUT, FROM_CORPUS, BATCH_KINDS } BatchKind;

/* How a batch is made. */
typedef struct {
    size_t workload;
    BatchKind kind;
} BatchPlan;

/* What an workload or a kind has cost and given. */
typedef struct {
    _Atomic uint64_t microseconds, batches;
    _Atomic uint64_t yield; /* in thousandths of a bug */
} Account;

/* One child's corner. */
typedef struct {
    _Atomic double deadline; /* after which it counts as hung; 0 for none */
    _Atomic uint64_t
        most_megabytes; /* past which it does too, since a pass that runs away often eats memory */
    _Atomic double cpu_seconds;
    /* The batch in hand. If the worker dies, the next one goes through it again with care. */
    _Atomic size_t batch_length;
    BatchPlan batch_plan;
    uint64_t batch_first;
    bool batch_is_redone;
    char batch[BATCH_TEXT_BYTES];
} WorkerSlot;

/* An entry that the guide has picked. The hash tells whether it was read whole. */
typedef struct {
    _Atomic uint64_t hash;
    char text[ENTRY_BYTES];
} Pick;

typedef struct {
    Account account;
    /* The first workload with a pipeline holds the picks for all that have it. */
    _Atomic uint64_t pick_count;
    Pick picks[PICKS_KEPT];
} ArmState;

typedef struct {
    _Atomic uint64_t next_case, end_case; /* within the shard */
    /* Each seed is run once as it is, and each old entry for its coverage. */
    _Atomic uint64_t next_seed, next_entry;
    Account parentages[BATCH_KINDS];
    _Atomic uint64_t counts[COUNTS], microseconds[PHASES];
    _Atomic uint64_t bugs, hits, queued, corpus;
    _Atomic uint64_t yield, solver_yield; /* of bugs, in thousandths */
    _Atomic uint64_t worst_rank;          /* in the queue, while it is full; else UINT64_MAX */
    _Atomic bool stopping;                /* workers end after their batch */
    _Atomic bool finishing;               /* the triage worker ends once nothing new is left */
    _Atomic bool triaging;
    _Atomic bool failed;
    char failure[MESSAGE_BYTES], unsupported_reason[MESSAGE_BYTES]; /* cut short if need be */

    _Atomic uint64_t picks_wanted, picks_made;
    _Atomic uint64_t news_count;
    char news[NEWS_KEPT][NAME_BYTES]; /* the names of the latest entries, for the guide */
    _Atomic uint64_t rewrite_count;
    _Atomic bool rewrites[REWRITE_FEATURES];
    Known known;
} Shared;

/* What each process of a campaign starts with. */
typedef struct {
    const Campaign *campaign;
    Shared *shared;
    ArmState *workloads;
    WorkerSlot *slot;        /* its own */
    unsigned number;         /* a worker's, from 0 */
    CoverageTable *coverage; /* NULL where breakpoints cannot work */
    bool guided;
    StringList old_entries;            /* the corpus at the start */
    const char *corpus, *queue, *bugs; /* directories */
    const char *origin; /* the name of this seed, shard and LLVM, under which hits are counted */
} CampaignContext;

/* shared.c. Ends a child, and with it the campaign. */
_Noreturn void shared_fail(Shared *shared, const char *message);
/* Charges the time since `*start` to the phase, and starts anew. */
void shared_charge(Shared *shared, Phase phase, double *start);
/* Has the phase had less than that share of all the time so far, with so many seconds' grace? */
bool shared_allows(const Shared *shared, Phase phase, double share, double grace);
/* The first workload with that pipeline; the number of workloads if there is none. */
size_t shared_arm_with(const CampaignContext *context, const char *pipeline);

/* schedule.c */
size_t schedule_choose_workload(const CampaignContext *context, Rng *rng, Arena *arena);
BatchKind schedule_choose_kind(const CampaignContext *context, Rng *rng);
void schedule_charge(const CampaignContext *context, BatchPlan plan, double seconds);
void schedule_credit_bug(const CampaignContext *context, BatchPlan plan, bool by_solver, bool needs_undef);
void schedule_credit_discovery(const CampaignContext *context, BatchPlan plan);
/* Of all the time. */
double schedule_solver_share(const Shared *shared);

_Noreturn void worker_main(const CampaignContext *context);
_Noreturn void triage_worker_main(const CampaignContext *context);
/* libfuzzer/guide.c; or NULL, if the build has no libFuzzer. */
extern void (*const guide_main)(const CampaignContext *context);
