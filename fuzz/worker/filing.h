/* From an item of the queue to a bug: a new one, or a hit for one that is known. */
#pragma once

#include "fuzz/store/queue.h"
#include "workflow/recognise.h"

typedef struct {
    const CampaignContext *context;
    Triage triage, baseline;
    Optimizers installed;
    Catalog silenced, filed, shipped;
    Map wrong_sites; /* the KnownBug that each site of a rewrite in LLVM was seen to have */
    Arena *lasting;
    /* Of the item in hand. */
    bool may_stop_early;
    KnownBug *recognised;
} Filing;

Filing filing_new(const CampaignContext *context, Oracle *oracle, Tracer *tracer, Arena *lasting);
/* Does the item's case go through a rewrite that is known to be wrong? If so it counts as a hit of that bug.
 * This costs one traced run of `opt`, a small part of what a reduction does. */
bool filing_recognise(Filing *filing, const QueueItem *item, Arena *arena);
/* True if it is a new bug. */
bool filing_process(Filing *filing, const QueueItem *item, Arena *arena);
