/* From an item of the queue to a bug: a new one, or a hit for one that is known. */
#pragma once

#include "fuzz/store/queue.h"

typedef struct {
    const CampaignContext *context;
    Triage triage, baseline;
    Optimizers installed;
    Arena lasting;
    /* Of the item in hand. */
    bool may_stop_early;
    KnownBug *recognised;
} Filing;

Filing filing_new(const CampaignContext *context, Oracle *oracle);
/* True if it is a new bug. */
bool filing_process(Filing *filing, const QueueItem *item, Arena *arena);
