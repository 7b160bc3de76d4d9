/* Choosing a campaign's focus. Each pipeline is then tried on a few cases, to see whether it comes anywhere
 * near. */
#include "compiler/run/batch.h"
#include "fuzz/campaign.h"

#include <assert.h>

enum { TRIAL_CASES = 48, USUAL_WEIGHT = 20 };

static bool comes_near(const Campaign *campaign, const Grammar *grammar, size_t first, size_t end,
                       Error *error) {
    assert(first < end);
    Arena *arena = error->arena;
    IrCases cases = {0};
    for (size_t i = 0; i < TRIAL_CASES; i++)
        VEC_PUSH(arena, &cases,
                 gen_case(grammar, campaign->workloads.items[first + (i % (end - first))].profile,
                          campaign_release(campaign), 0, i, arena));
    BatchPlan plan = {first, .variation = 1};
    campaign_set_targets(campaign, plan, cases, cases.items[0]);
    Text module = batch_print(cases, campaign->optimizer->release, arena);
    const Focus *focus = campaign->focus;
    SiteWatch watch = {&focus->survey.optimizer, focus->sites,
                       .is_seen = ARENA_NEW(arena, _Atomic bool, focus->sites.count)};
    SiteHits hits;
    return sites_watch(&watch, campaign->workloads.items[first].pipeline, &module, &hits, error) &&
           hits.count;
}

/* If none comes near, all stay, and this returns false. Among those that do, the usual shares say little, so
 * they are evened out. */
static bool keep_workloads_that_come_near(Campaign *campaign, Arena *lasting) {
    Arena scratch = {0};
    const Grammar *grammar = gen_grammar(lasting);
    Workloads all = campaign->workloads;
    Workloads kept = {0};
    for (size_t first = 0, end = 0; first < all.count; first = end, arena_reset(&scratch)) {
        while (end < all.count && pipeline_equal(all.items[end].pipeline, all.items[first].pipeline))
            end++;
        bool is_near = comes_near(campaign, grammar, first, end, &(Error){.arena = &scratch});
        for (size_t i = first; is_near && i < end; i++) {
            VEC_PUSH(lasting, &kept, all.items[i]);
            kept.items[kept.count - 1].weight += pipeline_has_level(all.items[i].pipeline) ? 0 : USUAL_WEIGHT;
        }
    }
    arena_free(&scratch);
    campaign->workloads = kept.count ? kept : all;
    return kept.count;
}

static bool focus_on_baseline_changes(Focus *focus, const Optimizer *baseline, Error *error) {
    Survey survey;
    return survey_open(&survey, baseline, error) && focus_on_changes(focus, &survey, error);
}

bool campaign_set_focus(Campaign *campaign, StringList names, Error *error) {
    const Optimizer *optimizer = campaign->optimizer;
    if (!names.count && (optimizer->mode != OPT_AS_PROGRAM || campaign->blind))
        return true;
    Focus *focus = ARENA_NEW(error->arena, Focus, 1);
    if (!survey_open(&focus->survey, optimizer, error))
        return !names.count || FAIL(error, "--focus needs an %s that can be traced, but %s",
                                    optimizer->config.llc ? "llc" : "opt", error->message);
    if (names.count && !focus_on_names(focus, names, error))
        return false;
    if (!names.count &&
        !(campaign->baseline && focus_on_baseline_changes(focus, campaign->baseline, error)) &&
        !optimizer->config.llc && !focus_on_plugins(focus))
        focus_on_passes(focus);
    campaign->focus = focus->sites.count ? focus : NULL;
    campaign->seems_far_from_focus =
        focus->description && !keep_workloads_that_come_near(campaign, error->arena);
    return true;
}
