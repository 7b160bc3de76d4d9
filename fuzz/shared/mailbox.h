/* What passes between the workers and the guide. Workers post the names of new entries of the corpus, and the
 * guide posts the entries that it has picked for mutation. Old posts are overwritten. */
#pragma once

#include "base/rng.h"
#include "fuzz/store/entry.h"

#include <stdatomic.h>

enum { PICKS_KEPT = 32, NEWS_KEPT = 4096, NAME_BYTES = 64 };

typedef struct {
    _Atomic uint64_t hash; /* tells a reader whether the text was whole */
    char text[ENTRY_BYTES];
} ChosenEntry;

typedef struct {
    _Atomic uint64_t count;
    ChosenEntry items[PICKS_KEPT];
} ChosenEntries;

typedef struct {
    _Atomic uint64_t picks_wanted, picks_made;
    _Atomic uint64_t news_count;
    char news[NEWS_KEPT][NAME_BYTES];
    ChosenEntries picks[]; /* one for each workload. The first workload with a pipeline holds the picks for
                      all that have it */
} Mailbox;

void mailbox_post_news(Mailbox *mailbox, const char *name);
/* The name after the `*read` that have been read already; NULL if there is none. It may be empty or stale. */
const char *mailbox_next_news(const Mailbox *mailbox, uint64_t *read, Arena *arena);
/* The entry must be shorter than ENTRY_BYTES. */
void mailbox_post_pick(Mailbox *mailbox, size_t workload, const char *entry);
/* One of the recent picks; NULL if there is none, or it was being overwritten. */
const char *mailbox_draw_pick(const Mailbox *mailbox, size_t workload, Rng *rng, Arena *arena);
