/* The names and the entries are each kept in a ring buffer. */
#include "fuzz/shared/mailbox.h"

#include "base/hash.h"

#include <stdio.h>

void mailbox_post_news(Mailbox *mailbox, const char *name) {
    snprintf(mailbox->news[mailbox->news_count++ % NEWS_KEPT], NAME_BYTES, "%s", name);
}

const char *mailbox_next_news(const Mailbox *mailbox, uint64_t *read, Arena *arena) {
    uint64_t count = mailbox->news_count;
    if (count - *read > NEWS_KEPT)
        *read = count - NEWS_KEPT;
    return *read < count ? arena_substring(arena, mailbox->news[(*read)++ % NEWS_KEPT], NAME_BYTES - 1)
                         : NULL;
}

void mailbox_post_pick(Mailbox *mailbox, size_t workload, const char *entry) {
    ChosenEntries *picks = &mailbox->picks[workload];
    ChosenEntry *pick = &picks->items[picks->count % PICKS_KEPT];
    memcpy(pick->text, entry, strlen(entry) + 1);
    pick->hash = hash_string(entry);
    picks->count++;
}

const char *mailbox_draw_pick(const Mailbox *mailbox, size_t workload, Rng *rng, Arena *arena) {
    const ChosenEntries *picks = &mailbox->picks[workload];
    uint64_t count = picks->count;
    const ChosenEntry *pick = &picks->items[rng_below(rng, count < PICKS_KEPT ? count : PICKS_KEPT)];
    const char *text = arena_substring(arena, pick->text, strnlen(pick->text, ENTRY_BYTES));
    return count && hash_string(text) == pick->hash ? text : NULL;
}
