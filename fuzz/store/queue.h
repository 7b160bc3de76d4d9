/* The failures that wait to be reduced. They are files, so they outlast the campaign. */
#pragma once

#include "fuzz/context.h"

/* So much of the queue is kept free for failures that have not been screened yet. */
enum { QUEUE_LIMIT = 400, QUEUE_UNSCREENED = 100 };

typedef struct {
    const Pipeline *pipeline;
    const char *version;   /* of the LLVM that failed, as it is read; or NULL */
    uint64_t seed, number; /* of the case */
    BatchPlan plan;
    uint64_t form, sighting; /* which failure of that form it was, from 1 */
    FailureKind kind;
    const char *detail; /* of a crash or invalid output: what it looked like; or NULL */
    bool has_undef;
    bool is_of_batch;     /* no case fails alone, so the module is a batch, which is judged as a whole */
    const char *function; /* of that batch, which is miscompiled; or NULL */
    Text module;          /* otherwise the case; or its smallest cone that fails, and then the case */
} QueueItem;

bool queue_add(const CampaignContext *context, const QueueItem *item, Error *error);
bool queue_read(const char *path, QueueItem *item, Error *error);
/* The module of an item that was read, without the line of JSON. */
const char *queue_module(const QueueItem *item);

/* A worker saves failures up before it queues them. Meanwhile each is in a hidden file of that worker's, so
 * that none is lost if the worker is killed. */
bool queue_hold(const CampaignContext *context, const QueueItem *item, Error *error);
/* Forgets those of this worker, which has dealt with them. */
void queue_release(const CampaignContext *context, Arena *arena);
/* Queues what that worker, which has ended, still held; or what any did, if `worker` is 0. */
bool queue_recover(const CampaignContext *context, pid_t worker, Error *error);

/* While it is worked on, an item has a hidden name, whose path this returns; NULL if it is gone. */
const char *queue_take(const CampaignContext *context, const char *name, Arena *arena);
/* The path that the item of that name has while it is taken. */
const char *queue_taken_path(const CampaignContext *context, const char *name, Arena *arena);
/* The paths of the items that are taken. */
StringList queue_taken_paths(const CampaignContext *context, Arena *arena);
void queue_put_back(const char *taken, Arena *arena);
