/* From an item of the queue to a bug: a new one, or a hit for one that is known. */
#pragma once

#include "fuzz/store/queue.h"
#include "workflow/recognise.h"

typedef struct {
    const CampaignContext *context;
    Triage triage, baseline;
    Optimizers installed;
    Catalog silenced, filed, shipped;
    Arena *lasting;
} Filing;

Filing filing_new(const CampaignContext *context, Oracle *oracle, Lab *lab, Arena *lasting);
/* What there is time for, besides screening. */
typedef struct {
    bool may_reduce; /* a failure that no cure explains */
    bool may_sample; /* reduce one that is explained, in case it hides another bug */
} FilingBudget;

typedef struct {
    bool must_wait; /* no cure explains it, and there is no time to reduce it */
    bool is_reduced, is_new;
} FilingResult;

/* Charges its time to the campaign's phases. */
FilingResult filing_process(Filing *filing, const QueueItem *item, FilingBudget budget, Arena *arena);
