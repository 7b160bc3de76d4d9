/* What the processes of a campaign share: counters in memory, and a queue of files. */
#pragma once

#include "fuzz/campaign.h"

#include <stdatomic.h>

enum { BATCH_TEXT_BYTES = 1 << 20, MESSAGE_BYTES = 1024, QUEUE_LIMIT = 600, SUSPECT_LIMIT = 30 };

/* One child's corner of the shared memory. */
typedef struct {
    _Atomic double deadline; /* after which it counts as hung; 0 for none */
    _Atomic double cpu_seconds;
    /* The batch that LLVM is working on inside it, to be replayed if it dies. */
    _Atomic size_t batch_length;
    size_t batch_arm;
    uint64_t batch_first;
    char batch[BATCH_TEXT_BYTES];
} Berth;

typedef struct {
    _Atomic uint64_t next_case, end_case;
    _Atomic uint64_t functions, unchanged, unsupported, failures, discarded, unconfirmed;
    _Atomic uint64_t queued, suspects; /* as the triage worker last saw them, and those added since */
    _Atomic uint64_t bugs, hits, batches_replayed;
    _Atomic bool stopping;  /* workers end after their batch */
    _Atomic bool finishing; /* the triage worker ends once nothing new is left */
    _Atomic bool failed;
    char failure[MESSAGE_BYTES], unsupported_reason[MESSAGE_BYTES]; /* cut short if need be */
    Berth berths[]; /* the triage worker's, then the workers' */
} Shared;

/* Ends a child, and with it the campaign. */
_Noreturn void shared_fail(Shared *shared, const char *message);

/* In the order in which they are taken up. */
typedef enum { QUEUED_FAILURE, QUEUED_BATCH, QUEUED_SUSPECT } QueuedKind;

/* queue.c. An item is a module, whose name says what kind it is and which case it began with. */
typedef struct {
    QueuedKind kind;
    const char *name, *pipeline;
    uint64_t seed, first_case;
    Text text;
} QueueItem;

/* What is put before the name of an item while it is worked on. */
#define QUEUE_CLAIMED ".claimed-"

/* Puts the items that were being worked on back in the queue; or sets them aside, under hidden names. */
void queue_release_claims(const Campaign *campaign, bool to_retry, Arena *arena);
const char *queue_directory(const Campaign *campaign, Arena *arena);
bool queue_add(const Campaign *campaign, QueuedKind kind, uint64_t first_case, const char *pipeline,
               const char *module, Error *error);
bool queue_read(const Campaign *campaign, const char *name, QueueItem *item, Error *error);
/* Its cases; those that cannot be imported are left out. */
IrCases queue_cases(const QueueItem *item, Arena *arena);

_Noreturn void worker_main(const Campaign *campaign, Shared *shared, Berth *berth);
_Noreturn void triage_worker_main(const Campaign *campaign, Shared *shared, Berth *berth);

/* stats.c */
enum { STATS_FORMAT = 1 };

/* Where an earlier run on the directory stopped, if there was one. May set the campaign's seed. */
bool stats_read(Campaign *campaign, CampaignStatus *status, uint64_t *next_case, Error *error);
bool stats_write(const Campaign *campaign, const CampaignStatus *status, uint64_t next_case, Error *error);
