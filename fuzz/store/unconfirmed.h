/* The failures that were seen, but did not become bugs. Each is a file that ubreduce takes as it is. */
#pragma once

#include "fuzz/store/queue.h"

typedef struct {
    const char *path, *why;
} Unconfirmed;

typedef VEC(Unconfirmed) UnconfirmedList;

/* Keeps the item, and counts it. */
bool unconfirmed_add(const CampaignContext *context, const QueueItem *item, const char *why, Error *error);
/* Those of a campaign's directory. */
UnconfirmedList unconfirmed_list(const char *directory, Arena *arena);
