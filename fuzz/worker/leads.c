/* Feedback from an `opt` that runs under breakpoints. A case that reaches a new site goes into the corpus;
 * and with an aim it becomes a lead, which is mutated far more often. */
#include "compiler/run/batch.h"
#include "fuzz/worker/worker.h"
#include "gen/grammar.h"
#include "ir/edit.h"
#include <stdatomic.h>

/* Without an aim, the second run of a batch gets only so much of the time. */
static const double share_of_time = 0.15, seconds_of_grace = 2;

/* A tournament among a few. */
const Lead *leads_draw(const Worker *worker, Rng *rng) {
    enum { CONTENDERS = 4 };
    const Lead *best = NULL;
    for (unsigned i = 0; worker->leads.count && i < CONTENDERS; i++) {
        const Lead *lead = &worker->leads.items[rng_below(rng, worker->leads.count)];
        best = !best || lead->distance < best->distance || (lead->distance == best->distance && lead > best)
                   ? lead
                   : best;
    }
    return best;
}

/* What one case of a batch was the first to reach. */
typedef struct {
    EntryHeader header;
    unsigned nearness; /* FOCUS_FAR less its least distance */
} Discovery;

static void keep_discovery(Worker *worker, const Batch *batch, size_t index, const Discovery *discovery) {
    if (discovery->header.feature_count && worker->context->guided)
        feedback_add_entry(worker, batch, index, discovery->header);
    if (!discovery->nearness || !campaign_is_aimed(worker->context->campaign))
        return;
    VEC_PUSH(&worker->lasting, &worker->leads,
             (Lead){ir_copy(batch->cases.items[index], &worker->lasting), batch->plan,
                    FOCUS_FAR - discovery->nearness});
    for (unsigned i = 0; i < discovery->nearness; i++)
        schedule_credit_discovery(worker->context->schedule, batch->plan);
}

void leads_learn(Worker *worker, const Batch *batch) {
    const CampaignContext *context = worker->context;
    const Focus *focus = context->campaign->focus;
    Error error = {.arena = &worker->batch_arena};
    if (!focus->aim && !figures_allow(context->figures, PHASE_COVERAGE, share_of_time, seconds_of_grace))
        return;
    Text module = batch_print(batch->cases, worker->optimizer.release, error.arena);
    SiteHits hits;
    if (!sites_watch(&(SiteWatch){&focus->survey.optimizer, focus->sites, worker->sites_seen, true},
                     batch->pipeline, &module, &hits, &error))
        control_fail(context->control, error.message);
    Discovery *discoveries =
        ARENA_NEW(error.arena, Discovery, batch->cases.count + 1); /* the last is for no case */
    for (const SiteHit *hit = hits.items; hit < hits.items + hits.count; hit++) {
        Site site = focus->sites.items[hit->site];
        Discovery *discovery =
            &discoveries[hit->entry < batch->cases.count ? hit->entry : batch->cases.count];
        bool is_first = !atomic_exchange(&context->focus->is_reached[hit->site], true);
        worker->sites_seen[hit->site] = true;
        context->focus->count += is_first && !site.distance;
        if (is_first && site.distance < FOCUS_FAR && discovery->header.feature_count < ENTRY_FEATURES)
            discovery->header.features[discovery->header.feature_count++] = (uint32_t)site.address;
        discovery->nearness =
            FOCUS_FAR - site.distance > discovery->nearness ? FOCUS_FAR - site.distance : discovery->nearness;
    }
    for (size_t i = 0; i < batch->cases.count; i++)
        if (!batch->is_excluded[i])
            keep_discovery(worker, batch, i, &discoveries[i]);
}
