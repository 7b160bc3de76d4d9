/* Filling a batch, with cases from the grammar or with mutants. */
#include "fuzz/worker/worker.h"
#include "ir/edit.h"

/* Starting an `opt` costs as much as optimizing a few hundred functions. */
enum { LEAST_BATCH = 64, LOADED_BATCH = 256, EXTERNAL_BATCH = 1536, LARGE_TO_USUAL = 12 };
enum { MUTATION_TRIES = 6 };
/* In percent of the batches. */
enum { WITH_ANY_PROFILE = 30, WITH_UNREACHABLE_CODE = 4, WITH_CLAIMS = 10 };
enum { NEAR = 65, NEAR_WITH_FOCUS = 25, WITH_FAST_MATH = 4, WITH_FAST_MATH_AND_FOCUS = 30 };

/* A small case has few near neighbours, and without this they would come up again and again. */
static bool is_fresh(Worker *worker, const IrCase *mutant, size_t workload) {
    uint64_t hash = hash_combine(ir_hash(mutant), workload);
    uint64_t *slot = &worker->recent_mutants[hash % RECENT_MUTANTS];
    bool fresh = *slot != hash;
    *slot = hash;
    return fresh;
}

static IrCase *fresh_mutant(Worker *worker, const Mutator *mutator, const Batch *batch, uint64_t number) {
    Rng rng = rng_stream(~worker->context->campaign->seed, number);
    for (unsigned attempt = 0; mutator->donors.count && attempt < MUTATION_TRIES; attempt++) {
        const IrCase *parent = mutator->donors.items[rng_below(&rng, mutator->donors.count)];
        IrCase *mutant = (batch_is_large(batch) ? gen_large_mutant : gen_mutant)(
            mutator, parent, rng_next(&rng), &worker->batch_arena);
        if (mutant && is_fresh(worker, mutant, batch->plan.workload))
            return mutant;
    }
    return NULL;
}

/* The numbers of so many cases, or of as many as are left. */
static size_t take_numbers(const CampaignContext *context, size_t wanted, uint64_t *first) {
    Backlog *backlog = context->backlog;
    uint64_t end = 0;
    *first = backlog->next_case;
    do {
        uint64_t limit = backlog->end_case;
        end = *first + wanted < limit ? *first + wanted : limit;
    } while (!atomic_compare_exchange_weak(&backlog->next_case, first, end));
    return context->slot->cases_taken = end - *first;
}

void batch_settle_numbers(const CampaignContext *context) {
    WorkerSlot *slot = context->slot;
    size_t unused = slot->cases_taken > slot->cases_counted ? slot->cases_taken - slot->cases_counted : 0;
    slot->cases_taken = 0;
    slot->cases_counted = 0;
    if (context->campaign->count)
        context->backlog->end_case += unused;
}

/* Returns how many the batch keeps. If another worker has taken the numbers that follow, the rest stay
 * unused. */
static size_t give_back_numbers(const CampaignContext *context, uint64_t first, size_t count, size_t wanted) {
    uint64_t end = first + count;
    if (wanted >= count)
        return count;
    if (atomic_compare_exchange_strong(&context->backlog->next_case, &end, first + wanted))
        context->slot->cases_taken = wanted;
    return wanted;
}

/* Returns how many numbers the batch has now. */
static size_t number_neighbours(const CampaignContext *context, Batch *batch, size_t taken) {
    size_t wanted = batch->mutants = batch->cases.count;
    size_t count = wanted > taken ? take_numbers(context, wanted, &batch->first)
                                  : give_back_numbers(context, batch->first, taken, wanted);
    batch->plan.variation = 0; /* so that they keep their target */
    return count;
}

Batch batch_make(Worker *worker) {
    const Campaign *campaign = worker->context->campaign;
    Arena *arena = &worker->batch_arena;
    bool is_focused = campaign_is_focused(campaign);
    Batch batch = {0};
    size_t most = worker_starts_programs(worker) ? EXTERNAL_BATCH : LOADED_BATCH;
    size_t count = take_numbers(worker->context, most, &batch.first);
    if (!count)
        return batch;
    Rng rng = rng_stream(campaign->seed + 1, ~worker_case_number(worker, batch.first));
    IrCases parents = parents_choose(worker, &batch, count, &rng);
    const Workload *workload = worker_workload(worker, batch.plan.workload);
    if (batch_is_large(&batch))
        count = give_back_numbers(worker->context, batch.first, count, most / LARGE_TO_USUAL);
    else if (batch.plan.kind == FROM_LEADS && most == LOADED_BATCH)
        count = give_back_numbers(worker->context, batch.first, count,
                                  LEAST_BATCH + ((parents.count - 1) * MUTANTS_OF_A_LEAD));
    else if (batch.plan.kind == FROM_NEIGHBOURS)
        count = number_neighbours(worker->context, &batch, count);
    batch.is_excluded = ARENA_NEW(arena, bool, count);
    const GenProfile *profile =
        campaign->mixes_profiles && rng_percent(&rng, WITH_ANY_PROFILE) && !batch_is_large(&batch)
            ? worker_workload(worker, rng_below(&rng, campaign->workloads.count))->profile
            : workload->profile;
    profile = gen_profile_is_large(profile) ? workload->profile : profile;
    Mutator mutator = {worker->grammar, profile, campaign_release(campaign), parents,
                       .stays_near = (batch.plan.kind == FROM_CORPUS || batch.plan.kind == FROM_LEADS) &&
                                     rng_percent(&rng, is_focused ? NEAR_WITH_FOCUS : NEAR)};
    mutator.adds_fast_math = rng_percent(&rng, is_focused ? WITH_FAST_MATH_AND_FOCUS : WITH_FAST_MATH);
    bool is_optimized_first = batch.plan.kind == FROM_OUTPUT && !batch.pipeline->tool->writes_ir;
    batch.has_unreachable_code =
        rng_percent(&rng, WITH_UNREACHABLE_CODE) && !is_focused && !is_optimized_first;
    const IrCase *model = parents.count ? parents.items[0] : campaign->model;
    model = batch.plan.kind == FROM_NEIGHBOURS ? batch.cases.items[0] : model;
    while (batch.cases.count < count) {
        uint64_t number = worker_case_number(worker, batch.first + batch.cases.count);
        IrCase *subject = fresh_mutant(worker, &mutator, &batch, number);
        batch.mutants += subject != NULL;
        if (!subject)
            subject = gen_case_for(model ? &model->layout : &ir_default_layout, worker->grammar,
                                   workload->profile, mutator.release, campaign->seed, number, arena);
        if (batch.has_unreachable_code)
            gen_add_unreachable_block(subject, number);
        VEC_PUSH(arena, &batch.cases, subject);
    }
    campaign_set_targets(campaign, batch.plan, batch.cases, model ? model : batch.cases.items[0]);
    if (is_optimized_first)
        optimized_replace_cases(worker, &batch, &rng);
    else if (!batch.seeds && !batch.has_unreachable_code && !batch_is_large(&batch) &&
             analyses_for_workload(workload, arena) && rng_percent(&rng, WITH_CLAIMS))
        analyses_replace_cases(worker, &batch, &rng);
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
