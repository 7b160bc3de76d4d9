/* What waits in the queue, with the rank of each item. An item that is taken is not listed. */
#pragma once

#include "base/map.h"
#include "fuzz/context.h"

/* What is remembered of an item, so that it is read only once. */
typedef struct {
    const char *name; /* NULL if it cannot be read, or waits for another LLVM */
    FailureTraits traits;
    uint64_t form, sighting, rank;
    size_t size;
    uint32_t screened_with; /* as known_screened_with gives it */
} QueueSummary;

static inline bool summary_is_like_known_bug(const QueueSummary *summary) {
    return summary->rank > 0;
}

typedef VEC(QueueSummary *) QueueSummaries;

/* Zeroed, it is empty. Its members last until it is next updated. */
typedef struct {
    QueueSummaries waiting;
    size_t unexplained; /* so many of those have a form that has never been explained */
    size_t unlike_any;  /* and so many of these are like no known bug */
    Map summaries;      /* by the hash of the name */
    Arena arenas[2];    /* they take turns, since each update reads the summaries of the last */
    unsigned current;
} QueueListing;

/* Reads the queue, and drops its least promising failures if it is over its limit. */
bool listing_update_and_trim(QueueListing *listing, const CampaignContext *context, Error *error);
void listing_free(QueueListing *listing);
