/* From an item of the queue to a bug: a new one, or a hit for one that is known. */
#pragma once

#include "fuzz/queue.h"

typedef struct {
    const Post *post;
    Triage triage, baseline;
    Optimizers installed;
    Arena lasting;
    /* Of the item in hand. */
    bool may_stop_early;
    KnownBug *recognised;
} Filing;

Filing filing_new(const Post *post, Oracle *oracle);
/* True if it is a new bug. */
bool filing_process(Filing *filing, const QueueItem *item, Arena *arena);
