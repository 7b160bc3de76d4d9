/* Feedback from an `opt` that runs under breakpoints, on the sites of the focus. */
#include "compiler/run/batch.h"
#include "fuzz/worker/worker.h"

/* A batch that cannot be traced only goes without feedback. So many of them mean that tracing is broken. */
enum { MOST_UNTRACED_IN_A_ROW = 10 };

/* It rises steeply on the way to the focus, and on into it. A large case has less, since most of its
 * mutations miss the fold. */
static unsigned priority_of(Site site, const IrCase *subject) {
    enum { DEEPEST = 30, LEAST_SIZE = 2 };
    unsigned progress = FOCUS_FAR - site.distance + (site.depth < DEEPEST ? site.depth : DEEPEST);
    return 1 + (unsigned)((size_t)progress * progress * progress * progress * LEAST_SIZE /
                          (LEAST_SIZE + ir_instruction_count(subject)));
}

void traced_coverage_learn(Worker *worker, const Batch *batch) {
    const CampaignContext *context = worker->context;
    const Focus *focus = context->campaign->focus;
    Error error = {.arena = &worker->batch_arena};
    if (!focus->description && !budget_allows(context->budget, EXPENSE_TRACING, 0))
        return;
    IrCases sorted = feedback_smallest_first(batch->cases, error.arena);
    Text module = batch_print(sorted, worker->optimizer.release, error.arena);
    SiteHits hits;
    bool is_traced = sites_watch(&(SiteWatch){&focus->survey.optimizer, focus->sites,
                                              context->focus->is_reached, true, &focus->survey},
                                 batch->pipeline, &module, &hits, &error);
    worker->untraced_in_a_row = is_traced ? 0 : worker->untraced_in_a_row + 1;
    if (worker->untraced_in_a_row > MOST_UNTRACED_IN_A_ROW)
        control_fail(context->control, error.message);
    Discovery *discoveries = ARENA_NEW(error.arena, Discovery, batch->cases.count);
    for (const SiteHit *hit = hits.items; hit < hits.items + hits.count; hit++) {
        Site site = focus->sites.items[hit->site];
        if (atomic_exchange(&context->focus->is_reached[hit->site], true))
            continue;
        context->focus->count += !site.distance;
        if (hit->entry >= batch->cases.count || site.distance == FOCUS_FAR)
            continue;
        Discovery *discovery = &discoveries[feedback_place_in_batch(batch, sorted.items[hit->entry])];
        unsigned priority = priority_of(site, sorted.items[hit->entry]);
        discovery->priority = priority > discovery->priority ? priority : discovery->priority;
        discovery_add_feature(discovery, (uint32_t)site.address);
    }
    for (size_t i = 0; i < batch->cases.count; i++)
        if (!batch->is_excluded[i] && (context->guided || (focus->description && !context->campaign->blind)))
            feedback_keep(worker, batch, i, &discoveries[i]);
}
