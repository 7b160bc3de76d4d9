/* Each kind of post is kept in a ring buffer. */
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

void mailbox_post_chosen(Mailbox *mailbox, size_t workload, const char *entry) {
    ChosenEntries *chosen = &mailbox->workloads[workload].chosen;
    ChosenEntry *slot = &chosen->items[chosen->count % CHOSEN_KEPT];
    memcpy(slot->text, entry, strlen(entry) + 1);
    slot->hash = hash_string(entry);
    chosen->count++;
}

const char *mailbox_draw_chosen(const Mailbox *mailbox, size_t workload, Rng *rng, Arena *arena) {
    const ChosenEntries *chosen = &mailbox->workloads[workload].chosen;
    uint64_t count = chosen->count;
    const ChosenEntry *slot = &chosen->items[rng_below(rng, count < CHOSEN_KEPT ? count : CHOSEN_KEPT)];
    const char *text = arena_substring(arena, slot->text, strnlen(slot->text, ENTRY_BYTES));
    return count && hash_string(text) == slot->hash ? text : NULL;
}

void leads_post(Leads *leads, const Lead *lead) {
    size_t place = leads->count++ % LEADS_KEPT;
    leads->items[place] = *lead;
    leads->turns[place] = 0;
}

void leads_post_by_priority(Leads *leads, const Lead *lead) {
    if (leads->count < LEADS_KEPT) {
        leads_post(leads, lead);
        return;
    }
    size_t least = 0;
    for (size_t place = 1; place < LEADS_KEPT; place++)
        least = leads->items[place].priority < leads->items[least].priority ? place : least;
    if (lead->priority < leads->items[least].priority)
        return;
    leads->items[least] = *lead;
    leads->turns[least] = 0;
}

/* One that is being overwritten may get a name that no entry has. */
static bool give_turn(Leads *leads, size_t place, Lead *lead) {
    leads->turns[place]++;
    *lead = leads->items[place];
    lead->name[NAME_BYTES - 1] = '\0';
    return true;
}

bool leads_take_newest(Leads *leads, const char *prefix, Lead *lead) {
    uint64_t count = leads->count;
    for (size_t age = 0; age < count && age < LEADS_KEPT; age++) {
        size_t place = (count - 1 - age) % LEADS_KEPT;
        if (!leads->turns[place] && strncmp(leads->items[place].name, prefix, strlen(prefix)) == 0)
            return give_turn(leads, place, lead);
    }
    return false;
}

bool leads_take_by_priority(Leads *leads, Lead *lead) {
    uint64_t count = leads->count;
    size_t best = 0;
    for (size_t place = 1; place < count && place < LEADS_KEPT; place++)
        if ((uint64_t)leads->items[place].priority * (1 + leads->turns[best]) >
            (uint64_t)leads->items[best].priority * (1 + leads->turns[place]))
            best = place;
    return count && give_turn(leads, best, lead);
}
