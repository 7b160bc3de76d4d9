/* Choosing what to mutate: seeds, the guide's choices, leads, or what a pass has just written. */
#include "base/file.h"
#include "fuzz/worker/worker.h"
#include "gen/grammar.h"
#include "ir/edit.h"

#include <math.h>

enum { SEEDS_AT_ONCE = 16 };
enum { OF_OTHER_PIPELINES = 20 };                   /* percent of the parents */
enum { RUN_AS_BEFORE = 85, LARGE_FROM_SEEDS = 50 }; /* percent of the batches */

/* An entry may come from a run for another target. */
static Text for_this_target(const Campaign *campaign, const char *text, Arena *arena) {
    Text file = text_view(text);
    const char *layout = header_target(&file, arena).layout;
    bool is_foreign = *layout
                          ? campaign->optimizer->config.llc && strcmp(layout, campaign->target.layout) != 0
                          : campaign->model != NULL;
    return is_foreign ? header_with_target(&file, campaign->target, arena) : file;
}

IrCase *parents_read(Worker *worker, const char *text) {
    Text file = for_this_target(worker->context->campaign, text, &worker->batch_arena);
    return entry_case(&file, campaign_release(worker->context->campaign), &worker->batch_arena);
}

static void add_parent(Worker *worker, IrCases *parents, const char *text) {
    IrCase *parent = parents_read(worker, text);
    if (parent &&
        (!parents->count || parent->layout.pointer_width == parents->items[0]->layout.pointer_width))
        VEC_PUSH(&worker->batch_arena, parents, parent);
}

/* The next few seeds that nobody has run yet, as far as they can share a batch. */
static IrCases fresh_seeds(Worker *worker, size_t most, size_t *workload) {
    const Seeds *seeds = &worker->context->campaign->seeds;
    IrCases taken = {0};
    const Seed *first = NULL;
    for (uint64_t next = worker->context->backlog->next_seed; next < seeds->items.count && taken.count < most;
         next = worker->context->backlog->next_seed) {
        const Seed *seed = &seeds->items.items[next];
        if (first && (seed->target != first->target ||
                      campaign_workload_with(worker->context->campaign, seed->pipeline) !=
                          campaign_workload_with(worker->context->campaign, first->pipeline)))
            break;
        if (!atomic_compare_exchange_strong(&worker->context->backlog->next_seed, &next, next + 1))
            continue;
        first = seed;
        add_parent(worker, &taken, seed->text);
    }
    if (first && campaign_workload_with(worker->context->campaign, first->pipeline) <
                     worker->context->campaign->workloads.count)
        *workload = campaign_workload_with(worker->context->campaign, first->pipeline);
    return taken;
}

/* Mostly those that were written for the pipeline. */
static IrCases some_seeds(Worker *worker, const Pipeline *pipeline, size_t count, Rng *rng) {
    enum { DRAWS = 40 };
    const Seeds *seeds = &worker->context->campaign->seeds;
    IrCases parents = {0};
    for (size_t i = 0; i < count; i++) {
        const Seed *seed = NULL;
        for (unsigned left = rng_percent(rng, OF_OTHER_PIPELINES) ? 1 : DRAWS; left; left--) {
            seed = &seeds->items.items[rng_below(rng, seeds->items.count)];
            if (seed->pipeline && pipeline_equal(seed->pipeline, pipeline))
                break;
        }
        add_parent(worker, &parents, seed->text);
    }
    return parents;
}

/* A fold may need the options and the earlier passes that the first entry was run with. */
static void add_entry(Worker *worker, Batch *batch, IrCases *parents, const char *text, Rng *rng) {
    const Pipeline *pipeline = parents->count ? NULL : entry_header(text, &worker->batch_arena).pipeline;
    if (pipeline && rng_percent(rng, RUN_AS_BEFORE) &&
        workload_may_give(worker_workload(worker, batch->plan.workload), pipeline, &worker->batch_arena))
        batch->pipeline = pipeline;
    add_parent(worker, parents, text);
}

/* The grammar learns from them too, since it may have forgotten them, or have been started afresh. */
static IrCases some_chosen(Worker *worker, Batch *batch, size_t count, Rng *rng) {
    const CampaignContext *context = worker->context;
    Arena *arena = &worker->batch_arena;
    IrCases parents = {0};
    context->mailbox->chosen_wanted += (count + 1) / 2;
    for (size_t attempt = 0; attempt < 2 * count && parents.count < count; attempt++) {
        size_t workload = rng_percent(rng, OF_OTHER_PIPELINES)
                              ? schedule_choose_workload(context->schedule, rng, arena)
                              : batch->plan.workload;
        const char *text = mailbox_draw_chosen(
            context->mailbox,
            campaign_workload_with(context->campaign, worker_workload(worker, workload)->pipeline), rng,
            arena);
        if (text)
            add_entry(worker, batch, &parents, text, rng);
    }
    for (size_t i = 0; i < parents.count; i++)
        gen_learn(worker->grammar, parents.items[i]);
    return parents;
}

/* With a focus, the best are mutated again and again. Otherwise each has one turn, with others that were run
 * in the same way. */
static IrCases some_leads(Worker *worker, Batch *batch, size_t count, Rng *rng) {
    const CampaignContext *context = worker->context;
    Error error = {.arena = &worker->batch_arena};
    bool is_focused = campaign_is_focused(context->campaign);
    Leads *leads = &context->mailbox->workloads[is_focused ? 0 : batch->plan.workload].leads;
    IrCases parents = {0};
    const char *prefix = "";
    Lead lead;
    for (size_t i = 0; i < count && (is_focused ? leads_take_by_priority(leads, &lead)
                                                : leads_take_newest(leads, prefix, &lead));
         i++) {
        batch->plan.workload = parents.count ? batch->plan.workload : lead.workload;
        prefix = worker_starts_programs(worker) ? "" : entry_name_prefix(lead.name, error.arena);
        Text file = {.arena = error.arena};
        if (file_read(file_join(error.arena, context->corpus, lead.name), &file, &error))
            add_entry(worker, batch, &parents, text_string(&file), rng);
    }
    return parents;
}

/* Where there is no lead, or no neighbour, the guide's choices take their place. */
static IrCases parents_of_kind(Worker *worker, Batch *batch, size_t most_cases, Rng *rng) {
    BatchPlan *plan = &batch->plan;
    size_t wanted = 1 + (size_t)(sqrt((double)most_cases) / 2);
    if (plan->kind == FROM_NEIGHBOURS) {
        corpus_add_neighbours(worker, batch, most_cases, rng);
        plan->kind = batch->cases.count ? FROM_NEIGHBOURS : FROM_CORPUS;
    }
    size_t most_leads =
        campaign_is_focused(worker->context->campaign) ? wanted : 1 + (most_cases / MUTANTS_OF_A_LEAD);
    IrCases leads = plan->kind == FROM_LEADS ? some_leads(worker, batch, most_leads, rng) : (IrCases){0};
    plan->kind = plan->kind == FROM_LEADS && !leads.count ? FROM_CORPUS : plan->kind;
    switch (plan->kind) {
    case FROM_SEEDS:
        return some_seeds(worker, worker_workload(worker, plan->workload)->pipeline, wanted, rng);
    case FROM_LARGE:
        return worker->context->campaign->seeds.items.count && rng_percent(rng, LARGE_FROM_SEEDS)
                   ? some_seeds(worker, worker_workload(worker, plan->workload)->pipeline, wanted, rng)
                   : (IrCases){0};
    case FROM_OUTPUT:
        return worker->outputs;
    case FROM_CORPUS:
        return some_chosen(worker, batch, wanted, rng);
    default:
        return leads;
    }
}

/* Seeds that nobody has run yet come first, and go into the batch as they are too. */
IrCases parents_choose(Worker *worker, Batch *batch, size_t most_cases, Rng *rng) {
    Arena *arena = &worker->batch_arena;
    const Schedule *schedule = worker->context->schedule;
    BatchPlan *plan = &batch->plan;
    plan->workload = schedule_choose_workload(schedule, rng, arena);
    IrCases parents =
        fresh_seeds(worker, most_cases < SEEDS_AT_ONCE ? most_cases : SEEDS_AT_ONCE, &plan->workload);
    for (size_t i = 0; i < parents.count; i++)
        VEC_PUSH(arena, &batch->cases, ir_copy(parents.items[i], arena));
    batch->seeds = parents.count;
    plan->variation = batch->seeds ? 0 : rng_next(rng) | 1;
    bool is_large = gen_profile_is_large(worker_workload(worker, plan->workload)->profile);
    plan->kind = is_large ? FROM_LARGE : schedule_choose_kind(schedule, rng, arena);
    plan->kind = batch->seeds ? FROM_SEEDS : plan->kind;
    parents = batch->seeds ? parents : parents_of_kind(worker, batch, most_cases, rng);
    batch->pipeline =
        batch->pipeline ? batch->pipeline : campaign_pipeline(worker->context->campaign, *plan, arena);
    return parents;
}
