/* What the workers and the guide post to each other. Workers post the names of new entries of the corpus, and
 * the guide posts the entries that it has chosen for mutation. Old posts are overwritten. */
#pragma once

#include "base/rng.h"
#include "fuzz/store/entry.h"

#include <stdatomic.h>

enum { CHOSEN_KEPT = 32, LEADS_KEPT = 128, NEWS_KEPT = 4096 };

typedef struct {
    _Atomic uint64_t hash; /* tells a reader whether the text was whole */
    char text[ENTRY_BYTES];
} ChosenEntry;

typedef struct {
    _Atomic uint64_t count;
    ChosenEntry items[CHOSEN_KEPT];
} ChosenEntries;

/* A new entry, which is to be mutated ahead of the others. */
typedef struct {
    char name[NAME_BYTES];
    size_t workload;
    unsigned priority; /* with a focus, its share of the turns */
} Lead;

typedef struct {
    _Atomic uint64_t count;
    Lead items[LEADS_KEPT];
    _Atomic uint32_t turns[LEADS_KEPT]; /* that each has had */
} Leads;

/* The first workload with a pipeline holds the chosen entries for all that have it. With a focus, the very
 * first holds all the leads. */
typedef struct {
    ChosenEntries chosen;
    Leads leads;
} WorkloadPosts;

typedef struct {
    _Atomic uint64_t chosen_wanted, chosen_count;
    _Atomic uint64_t news_count;
    char news[NEWS_KEPT][NAME_BYTES];
    WorkloadPosts workloads[];
} Mailbox;

void mailbox_post_news(Mailbox *mailbox, const char *name);
/* The name after the `*read` that have been read already; NULL if there is none. It may be empty or stale. */
const char *mailbox_next_news(const Mailbox *mailbox, uint64_t *read, Arena *arena);
/* The entry must be shorter than ENTRY_BYTES. */
void mailbox_post_chosen(Mailbox *mailbox, size_t workload, const char *entry);
/* One of the recent choices; NULL if there is none, or it was being overwritten. */
const char *mailbox_draw_chosen(const Mailbox *mailbox, size_t workload, Rng *rng, Arena *arena);

/* Once there is no room, it takes the place of the oldest; or of the one with the least priority, if it has
 * as much. */
void leads_post(Leads *leads, const Lead *lead);
void leads_post_by_priority(Leads *leads, const Lead *lead);
/* Each of these gives a lead one turn, and is false if there is none. The newest that has had no turn, and
 * whose name begins with the prefix. */
bool leads_take_newest(Leads *leads, const char *prefix, Lead *lead);
/* The one that has had the fewest turns for its priority. */
bool leads_take_by_priority(Leads *leads, Lead *lead);
