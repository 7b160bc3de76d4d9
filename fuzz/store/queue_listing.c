/* Ranks change as bugs are found, so each update works them out anew. */
#include "fuzz/store/queue_listing.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/cases.h"
#include "fuzz/store/queue.h"

#include <unistd.h>

static QueueSummary summarise(const CampaignContext *context, const char *name, Arena *scratch) {
    Error error = {.arena = scratch};
    QueueItem item;
    if (!queue_read(file_join(error.arena, context->queue, name), &item, &error) ||
        (item.version && strcmp(item.version, context->campaign->optimizer->version) != 0))
        return (QueueSummary){0};
    IrCases cases =
        item.is_of_batch ? (IrCases){0} : cases_read_own(&item.module, READ_BATCH_ENTRIES, error.arena);
    const IrCase *first = cases.count ? cases.items[0] : NULL;
    return (QueueSummary){name, known_traits(first, item.pipeline, item.kind, item.has_undef, error.arena),
                          item.form, item.sighting,
                          .size = first ? ir_instruction_count(first)
                                        : module_count_instructions(text_string(&item.module))};
}

/* Of two with one rank, the later of a form says less. */
static bool comes_later(const QueueSummary *one, const QueueSummary *other) {
    return one->rank != other->rank ? one->rank > other->rank : one->sighting > other->sighting;
}

/* Those that no cure has explained leave room for those that are still to be screened. */
static void trim_queue(const CampaignContext *context, QueueSummaries *waiting, Arena *arena) {
    for (;;) {
        size_t screened = 0;
        size_t unscreened = 0;
        for (size_t i = 0; i < waiting->count; i++) {
            screened += waiting->items[i]->screened_with > 0;
            unscreened +=
                !waiting->items[i]->screened_with && !known_has_low_priority(&waiting->items[i]->traits);
        }
        bool has_too_many_screened = screened > QUEUE_LIMIT - QUEUE_UNSCREENED;
        QueueSummary **worst = NULL;
        for (QueueSummary **item = waiting->items; item < waiting->items + waiting->count; item++)
            if (((*item)->screened_with || !has_too_many_screened) && (!worst || comes_later(*item, *worst)))
                worst = item;
        /* Never 0, so that what must be a new bug always gets in. */
        context->known->worst_queued_rank =
            !worst || waiting->count < QUEUE_LIMIT ? UINT64_MAX : (*worst)->rank + !(*worst)->rank;
        context->figures->queued = waiting->count;
        context->figures->unscreened = unscreened;
        if (!worst || (waiting->count <= QUEUE_LIMIT && !has_too_many_screened))
            return;
        if (unlink(file_join(arena, context->queue, (*worst)->name)) == 0)
            figures_count_dropped(context->figures);
        *worst = waiting->items[--waiting->count];
    }
}

bool listing_update_and_trim(QueueListing *listing, const CampaignContext *context, Error *error) {
    StringList names;
    if (!file_list(context->queue, error->arena, &names, error))
        return false;
    listing->current = !listing->current;
    Arena *arena = &listing->arenas[listing->current];
    arena_reset(arena);
    Map summaries = {0};
    listing->waiting = (QueueSummaries){0};
    for (size_t i = 0; i < names.count; i++) {
        const QueueSummary *old = map_get(&listing->summaries, hash_string(names.items[i]));
        QueueSummary fresh = old ? *old : summarise(context, names.items[i], error->arena);
        QueueSummary *summary = ARENA_COPY(arena, QueueSummary, &fresh, 1);
        if (summary->name || file_exists(file_join(error->arena, context->queue, names.items[i])))
            map_put(&summaries, arena, hash_string(names.items[i]), summary); /* else it was taken just now */
        if (!summary->name)
            continue;
        summary->name = arena_string(arena, names.items[i]);
        summary->screened_with = known_screened_with(context->known, summary->name);
        summary->rank = known_rank(context->known, &summary->traits, summary->form, summary->sighting);
        VEC_PUSH(arena, &listing->waiting, summary);
    }
    listing->summaries = summaries;
    trim_queue(context, &listing->waiting, arena);
    listing->unexplained = listing->unlike_any = 0;
    for (size_t i = 0; i < listing->waiting.count; i++) {
        const QueueSummary *summary = listing->waiting.items[i];
        bool has_bug = known_bug_of(context->known, known_form(context->known, summary->form));
        listing->unexplained += !has_bug;
        listing->unlike_any += !has_bug && !summary_is_like_known_bug(summary);
    }
    return true;
}

void listing_free(QueueListing *listing) {
    arena_free(&listing->arenas[0]);
    arena_free(&listing->arenas[1]);
}
