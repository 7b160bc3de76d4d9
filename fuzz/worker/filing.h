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

typedef enum {
    FILING_NEW,      /* it has got a directory */
    FILING_DONE,     /* it is counted, or kept as unconfirmed */
    FILING_POSTPONED /* it is unexplained, and there is no time to reduce it */
} FilingOutcome;

/* Charges its time to the campaign's phases. */
FilingOutcome filing_process(Filing *filing, const QueueItem *item, FilingBudget budget, Arena *arena);
