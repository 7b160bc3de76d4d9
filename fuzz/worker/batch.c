/* Filling a batch: with cases from the grammar, or with mutants of a few seeds or of the guide's picks. */
#include "fuzz/worker/worker.h"
#include "ir/edit.h"

#include <math.h>

enum { MUTATION_TRIES = 6, SEEDS_AT_ONCE = 16 };

enum { OF_OTHER_PIPELINES = 25 };          /* percent of the parents */
enum { WITH_ANY_PROFILE = 30, NEAR = 70 }; /* percent of the batches */

static void add_parent(Worker *worker, IrCases *parents, const char *text) {
    Text file = text_view(text);
    IrCase *parent = entry_case(&file, campaign_release(worker->context->campaign), &worker->batch_arena);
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
static IrCases some_seeds(Worker *worker, const char *pipeline, size_t count, Rng *rng) {
    enum { DRAWS = 40 };
    const Seeds *seeds = &worker->context->campaign->seeds;
    IrCases parents = {0};
    for (size_t i = 0; i < count; i++) {
        const Seed *seed = NULL;
        for (unsigned left = rng_percent(rng, OF_OTHER_PIPELINES) ? 1 : DRAWS; left; left--) {
            seed = &seeds->items.items[rng_below(rng, seeds->items.count)];
            if (seed->pipeline && strcmp(seed->pipeline, pipeline) == 0)
                break;
        }
        add_parent(worker, &parents, seed->text);
    }
    return parents;
}

static IrCases some_picks(Worker *worker, const char *pipeline, size_t count, Rng *rng) {
    const CampaignContext *context = worker->context;
    IrCases parents = {0};
    worker->context->mailbox->picks_wanted += (count + 1) / 2;
    for (size_t attempt = 0; attempt < 2 * count && parents.count < count; attempt++) {
        const char *wanted = rng_percent(rng, OF_OTHER_PIPELINES)
                                 ? worker_workload(worker, schedule_choose_workload(context->schedule, rng,
                                                                                    &worker->batch_arena))
                                       ->pipeline
                                 : pipeline;
        const char *text = mailbox_draw_pick(
            context->mailbox, campaign_workload_with(context->campaign, wanted), rng, &worker->batch_arena);
        if (text)
            add_parent(worker, &parents, text);
    }
    return parents;
}

/* The batch is run as the first of them was. */
static IrCases some_leads(Worker *worker, BatchPlan *plan, size_t count, Rng *rng) {
    IrCases parents = {0};
    for (size_t i = 0; i < count && worker->leads.count; i++) {
        const Lead *lead = leads_draw(worker, rng);
        *plan = i ? *plan : (BatchPlan){lead->plan.workload, FROM_LEADS, lead->plan.variation};
        VEC_PUSH(&worker->batch_arena, &parents, lead->subject);
    }
    return parents;
}

/* A small case has few near neighbours, and without this they would come up again and again. */
static bool is_fresh(Worker *worker, const IrCase *mutant, size_t workload) {
    uint64_t hash = hash_combine(ir_hash(mutant), workload);
    uint64_t *slot = &worker->recent_mutants[hash % RECENT_MUTANTS];
    bool fresh = *slot != hash;
    *slot = hash;
    return fresh;
}

static IrCase *fresh_mutant(Worker *worker, const Mutator *mutator, size_t workload, uint64_t number) {
    Rng rng = rng_stream(~worker->context->campaign->seed, number);
    for (unsigned attempt = 0; mutator->donors.count && attempt < MUTATION_TRIES; attempt++) {
        const IrCase *parent = mutator->donors.items[rng_below(&rng, mutator->donors.count)];
        IrCase *mutant = gen_mutant(mutator, parent, rng_next(&rng), &worker->batch_arena);
        if (mutant && is_fresh(worker, mutant, workload))
            return mutant;
    }
    return NULL;
}

/* Seeds that nobody has run yet come first, and go into the batch as they are too. */
static IrCases choose_parents(Worker *worker, Batch *batch, size_t count, Rng *rng) {
    BatchPlan *plan = &batch->plan;
    IrCases fresh = fresh_seeds(worker, count < SEEDS_AT_ONCE ? count : SEEDS_AT_ONCE, &plan->workload);
    for (size_t i = 0; i < fresh.count; i++)
        VEC_PUSH(&worker->batch_arena, &batch->cases, ir_copy(fresh.items[i], &worker->batch_arena));
    batch->seeds = fresh.count;
    plan->variation = fresh.count ? 0 : rng_next(rng) | 1;
    plan->kind =
        fresh.count ? FROM_SEEDS : schedule_choose_kind(worker->context->schedule, rng, &worker->batch_arena);
    size_t wanted = 1 + (size_t)(sqrt((double)count) / 2);
    const char *pipeline = worker_workload(worker, plan->workload)->pipeline;
    switch (plan->kind) {
    case FROM_SEEDS:
        return fresh.count ? fresh : some_seeds(worker, pipeline, wanted, rng);
    case FROM_OUTPUT:
        return worker->outputs;
    case FROM_CORPUS:
        return some_picks(worker, pipeline, wanted, rng);
    case FROM_LEADS:
        return some_leads(worker, plan, wanted, rng);
    default:
        return (IrCases){0};
    }
}

Batch batch_make(Worker *worker, uint64_t first, size_t count) {
    const Campaign *campaign = worker->context->campaign;
    Arena *arena = &worker->batch_arena;
    Rng rng = rng_stream(campaign->seed + 1, ~worker_case_number(worker, first));
    Batch batch = {{.workload = schedule_choose_workload(worker->context->schedule, &rng, arena)},
                   .first = first,
                   .is_excluded = ARENA_NEW(arena, bool, count)};
    IrCases parents = choose_parents(worker, &batch, count, &rng);
    batch.pipeline = campaign_pipeline(campaign, batch.plan, arena);
    const Workload *workload = worker_workload(worker, batch.plan.workload);
    const GenProfile *profile =
        campaign->mixes_profiles && rng_percent(&rng, WITH_ANY_PROFILE)
            ? worker_workload(worker, rng_below(&rng, campaign->workloads.count))->profile
            : workload->profile;
    Mutator mutator = {worker->grammar, profile, campaign_release(campaign), parents,
                       .stays_near = batch.plan.kind == FROM_CORPUS && rng_percent(&rng, NEAR)};
    while (batch.cases.count < count) {
        uint64_t number = worker_case_number(worker, first + batch.cases.count);
        IrCase *subject = fresh_mutant(worker, &mutator, batch.plan.workload, number);
        batch.mutants += subject != NULL;
        if (!subject && parents.count &&
            parents.items[0]->layout.pointer_width != ir_default_layout.pointer_width)
            subject = ir_copy(parents.items[0], arena); /* the grammar's pointers would not fit */
        if (!subject)
            subject =
                gen_case(worker->grammar, workload->profile, mutator.release, campaign->seed, number, arena);
        VEC_PUSH(arena, &batch.cases, subject);
    }
    campaign_set_targets(campaign, batch.plan, batch.cases,
                         parents.count ? parents.items[0] : batch.cases.items[0]);
    return batch;
}

void batch_keep_outputs(Worker *worker, const Batch *batch) {
    enum { KEPT = 8, SMALLEST = 3, LARGEST = 60 };
    arena_reset(&worker->output_arena);
    worker->outputs = (IrCases){0};
    for (size_t i = 0; i < batch->cases.count && worker->outputs.count < KEPT; i++) {
        const IrCase *target = batch->results[i].target;
        if (!target || batch->is_excluded[i] || ir_instruction_count(target) > LARGEST ||
            ir_instruction_count(target) < SMALLEST || ir_equal(target, batch->cases.items[i]))
            continue;
        IrCase *copy = ir_copy(target, &worker->output_arena);
        if (entry_prepare(copy, campaign_release(worker->context->campaign),
                          &(Error){.arena = &worker->output_arena}))
            VEC_PUSH(&worker->output_arena, &worker->outputs, copy);
    }
}
