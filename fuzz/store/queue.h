/* The failures that wait to be reduced. They are files, so they outlast the campaign. */
#pragma once

#include "fuzz/context.h"

enum { QUEUE_LIMIT = 400 };

typedef struct {
    const char *pipeline;
    const char *version;   /* of the LLVM that failed, as it is read; or NULL */
    uint64_t seed, number; /* of the case */
    BatchPlan plan;
    uint64_t form, sighting; /* which failure of that form it was, from 1 */
    FailureKind kind;
    bool has_undef, by_solver;
    Text module; /* the case; or its smallest cone that fails, and then the case */
} QueueItem;

bool queue_add(const CampaignContext *context, const QueueItem *item, Error *error);
bool queue_read(const char *path, QueueItem *item, Error *error);

/* While it is worked on, an item has a hidden name, whose path this returns; NULL if it is gone. */
const char *queue_claim(const CampaignContext *context, const char *name, Arena *arena);
/* The paths of the items that are claimed. */
StringList queue_claims(const CampaignContext *context, Arena *arena);
void queue_put_back(const char *claimed, Arena *arena);
