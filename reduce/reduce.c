/* The driver. It makes candidates, optimizes them many to a batch, and takes the smallest that still fails.
 *
 * A large case is first cut in bulk, by delta debugging: a reduction is applied to half the sites at once,
 * then to a quarter, and so on. The oracle starts quick, and tries harder only once that finds nothing more.
 */
#include "reduce/reduce.h"

#include "base/clock.h"
#include "base/hash.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "reduce/reductions.h"

#include <stdlib.h>

enum { SMALL_CASE = 24, BATCH_INSTRUCTIONS = 1500, POOL_INSTRUCTIONS = 6000 };

static const Reductions *const registries[] = {&reduce_values, &reduce_blocks, &reduce_types,
                                               &reduce_details};

typedef struct {
    IrCase *subject;
    CaseSize size;
    uint64_t hash;
    size_t order;
} Candidate;

typedef struct {
    Triage triage;
    ReduceOptions options;
    double deadline;
    Arena arenas[2]; /* the best finding lives in one of them */
    unsigned turn;
    Finding best;
    CaseSize size;
    IrTidying tidying;
    const IrLane **seen; /* for each value of the entry */

    Arena memory, scratch;
    Map tried; /* the candidates that passed at the current effort, by hash */
    VEC(Candidate) pool;
    size_t pooled_instructions;
} Reducer;

static bool out_of_time(const Reducer *reducer) {
    return reducer->options.seconds > 0 && clock_now() > reducer->deadline;
}

static void note_values(Reducer *reducer, Arena *arena) {
    const IrFunction *entry = ir_entry(reducer->best.source);
    const Witness *witness = &reducer->best.verdict.witness;
    reducer->seen = ARENA_NEW(arena, const IrLane *, entry->values.count);
    if (reducer->best.kind != FAILURE_MISCOMPILE)
        return;
    const IrLane *lanes = witness->input.arguments;
    for (IrRef ref = 0; ref < entry->argument_count; lanes += ir_lane_count(ir_value(entry, ref++)->type))
        reducer->seen[ref] = lanes;
    for (size_t i = 0; i < witness->traces[SOURCE].steps.count; i++)
        if (witness->traces[SOURCE].steps.items[i].function == entry)
            reducer->seen[witness->traces[SOURCE].steps.items[i].ref] =
                witness->traces[SOURCE].steps.items[i].lanes;
    reducer->triage.options.first_try = &witness->input;
    reducer->triage.options.first_try_lanes = reducer->best.verdict.pair->lane_count;
}

static Finding judge(Triage triage, IrCase *source, const char *pipeline, OptResult result, Arena *arena) {
    Finding finding = triage_judge(&triage, source, pipeline, result, arena);
    triage.options.effort = EFFORT_REFUTE;
    return finding.verdict.suspicious ? triage_judge(&triage, source, pipeline, result, arena) : finding;
}

/* Moves the finding out of the scratch arena, by judging a copy of it. */
static bool adopt(Reducer *reducer, const Finding *found) {
    Arena *arena = &reducer->arenas[!reducer->turn];
    arena_reset(arena);
    OptResult result = {.status = found->result.status,
                        .detail = arena_string(arena, found->result.detail),
                        .log = arena_string(arena, found->result.log),
                        .target = found->result.target ? ir_copy(found->result.target, arena) : NULL};
    Finding copy = judge(reducer->triage, ir_copy(found->source, arena), found->pipeline, result, arena);
    if (!triage_same_failure(&reducer->best, &copy))
        return false;
    copy.needs_undef = reducer->best.needs_undef;
    reducer->turn = !reducer->turn;
    reducer->best = copy;
    reducer->size = reduce_size(copy.source, reducer->triage.options.release);
    note_values(reducer, arena);
    if (reducer->options.progress)
        reducer->options.progress(reducer->options.state, &reducer->best);
    return true;
}

static int compare_candidates(const void *one, const void *other) {
    const Candidate *first = one;
    const Candidate *second = other;
    int by_size = reduce_compare_sizes(&first->size, &second->size);
    return by_size ? by_size : (first->order > second->order) - (first->order < second->order);
}

/* A batch shares its triple and layout. And a crash or a hang would take its batch with it. */
static IrCases next_batch(Reducer *reducer, size_t start) {
    IrCases batch = {0};
    const IrCase *first = reducer->pool.items[start].subject;
    for (size_t i = start, instructions = 0; i < reducer->pool.count && instructions < BATCH_INSTRUCTIONS;
         i++) {
        IrCase *next = reducer->pool.items[i].subject;
        if (i > start &&
            (reducer->best.kind != FAILURE_MISCOMPILE || strcmp(next->triple, first->triple) != 0 ||
             strcmp(next->layout_text, first->layout_text) != 0))
            break;
        VEC_PUSH(&reducer->scratch, &batch, next);
        instructions += ir_instruction_count(next);
    }
    return batch;
}

/* Tries the pooled candidates, smallest first, and empties the pool. True if one became the best. */
static bool flush(Reducer *reducer) {
    bool improved = false;
    if (reducer->pool.count)
        qsort(reducer->pool.items, reducer->pool.count, sizeof(Candidate), compare_candidates);
    for (size_t next = 0; next < reducer->pool.count && !improved && !out_of_time(reducer);) {
        IrCases batch = next_batch(reducer, next);
        const OptResult *results =
            optimizer_run_cases(reducer->triage.optimizer, reducer->best.pipeline, batch, &reducer->scratch);
        for (size_t i = 0; i < batch.count && !improved && !out_of_time(reducer); i++, next++) {
            Finding found =
                judge(reducer->triage, batch.items[i], reducer->best.pipeline, results[i], &reducer->scratch);
            improved = triage_same_failure(&reducer->best, &found) && adopt(reducer, &found);
            map_put(&reducer->tried, &reducer->memory, reducer->pool.items[next].hash, reducer);
        }
    }
    memset(&reducer->pool, 0, sizeof reducer->pool);
    reducer->pooled_instructions = 0;
    arena_reset(&reducer->scratch);
    return improved;
}

/* Pools the case if it is valid, smaller and new. True if that filled the pool, and a better one was found.
 */
static bool offer(Reducer *reducer, IrCase *subject) {
    unsigned release = reducer->triage.options.release;
    Arena *arena = &reducer->scratch;
    ir_tidy(subject, reducer->tidying);
    bool dropped = false;
    for (size_t f = 0; f < subject->functions.count; f++)
        dropped |= ir_drop_unused_arguments(subject->functions.items[f]);
    if (dropped)
        ir_tidy(subject, reducer->tidying);
    bool valid = ir_verify(subject, release, &(Error){.arena = arena});
    Candidate candidate = {subject, valid ? reduce_size(subject, release) : reducer->size, 0,
                           reducer->pool.count};
    reducer->pooled_instructions += ir_instruction_count(subject);
    if (reduce_compare_sizes(&candidate.size, &reducer->size) < 0 &&
        candidate.size.parts[SIZE_UNDEF] <= reducer->size.parts[SIZE_UNDEF]) {
        ir_name_canonically(subject);
        candidate.hash = hash_string(ir_print(subject, release, arena));
        bool known = map_get(&reducer->tried, candidate.hash);
        for (size_t i = 0; i < reducer->pool.count; i++)
            known |= reducer->pool.items[i].hash == candidate.hash;
        if (!known)
            VEC_PUSH(arena, &reducer->pool, candidate);
    }
    return reducer->pooled_instructions > POOL_INSTRUCTIONS && flush(reducer);
}

static Site site_in(const Reducer *reducer, const IrCase *subject, size_t function, IrRef ref) {
    return (Site){subject->functions.items[function], ref, function ? NULL : reducer->seen[ref]};
}

/* Applies one variant at each site from `first` to `end`. */
static bool offer_change(Reducer *reducer, const Reduction *reduction, size_t function, IrRef first,
                         IrRef end, unsigned variant) {
    IrCase *copy = ir_copy(reducer->best.source, &reducer->scratch);
    for (IrRef ref = first; ref < end; ref++)
        if (variant < reduction->count(site_in(reducer, copy, function, ref)))
            reduction->apply(site_in(reducer, copy, function, ref), variant);
    return offer(reducer, copy);
}

static bool offer_singly(Reducer *reducer, const Reduction *reduction, size_t function, IrRef stride) {
    const IrCase *source = reducer->best.source;
    for (IrRef ref = 0; ref < source->functions.items[function]->values.count && !out_of_time(reducer);
         ref += stride) {
        unsigned count = reduction->count(site_in(reducer, source, function, ref));
        for (unsigned variant = 0; variant < count; variant++)
            if (offer_change(reducer, reduction, function, ref, ref + 1, variant))
                return true;
    }
    return false;
}

static bool offer_in_bulk(Reducer *reducer, const Reduction *reduction, size_t function, IrRef run) {
    if (!reduction->in_bulk)
        return reduction == reduce_values.items && offer_singly(reducer, reduction, function, run);
    const IrFunction *original = reducer->best.source->functions.items[function];
    for (IrRef first = 0; first < original->values.count && !out_of_time(reducer); first += run) {
        IrRef end = first + run < original->values.count ? first + run : (IrRef)original->values.count;
        unsigned most = 0;
        for (IrRef ref = first; ref < end; ref++) {
            unsigned count = reduction->count(site_in(reducer, reducer->best.source, function, ref));
            most = count > most ? count : most;
        }
        for (unsigned variant = 0; variant < most && variant < 2; variant++)
            if (offer_change(reducer, reduction, function, first, end, variant))
                return true;
    }
    return false;
}

/* One pass over every reduction, until one helps. With `run` above 1, in bulk. */
static bool improve(Reducer *reducer, IrRef run) {
    for (size_t r = 0; r < COUNT_OF(registries); r++) {
        for (const Reduction *reduction = registries[r]->items;
             reduction < registries[r]->items + registries[r]->count; reduction++)
            for (size_t function = 0; function < reducer->best.source->functions.count; function++)
                if (!ir_is_builtin(reducer->best.source->functions.items[function]) &&
                    (run > 1 ? offer_in_bulk(reducer, reduction, function, run)
                             : offer_singly(reducer, reduction, function, 1)))
                    return true;
        /* Starting an `opt` costs more than the candidates that a flush here would save. */
        if (ir_instruction_count(reducer->best.source) >
                (reducer->triage.optimizer->external ? SMALL_CASE : SMALL_CASE / 4) &&
            flush(reducer))
            return true;
    }
    return flush(reducer);
}

static void cut_in_bulk(Reducer *reducer) {
    for (IrRef parts = 2; !out_of_time(reducer);) {
        IrRef run = (IrRef)(ir_instruction_count(reducer->best.source) / parts);
        if (run < 3 || ir_instruction_count(reducer->best.source) <= SMALL_CASE)
            return;
        if (!improve(reducer, run))
            parts *= 2;
    }
}

/* The reductions need each constant to have one use. Dead code stays only if the failure depends on it. */
static bool begin(Reducer *reducer) {
    for (reducer->tidying = IR_DROP_UNUSED;; reducer->tidying = IR_KEEP_UNUSED) {
        IrCase *tidy = ir_copy(reducer->best.source, &reducer->scratch);
        ir_tidy(tidy, reducer->tidying);
        ir_name_canonically(tidy);
        Finding found = triage_examine(&reducer->triage, tidy, reducer->best.pipeline, &reducer->scratch);
        if (triage_same_failure(&reducer->best, &found) && adopt(reducer, &found))
            return true;
        if (reducer->tidying == IR_KEEP_UNUSED)
            return false;
    }
}

static void shrink(Reducer *reducer) {
    OracleOptions *options = &reducer->triage.options;
    options->no_undef_inputs |= reducer->best.needs_undef == ANSWER_NO;
    options->effort = EFFORT_DECIDE;
    if (!begin(reducer))
        return;
    for (Effort effort = EFFORT_QUICK; effort <= EFFORT_DECIDE; effort++) {
        if (effort > EFFORT_QUICK && reducer->best.kind != FAILURE_MISCOMPILE)
            return;
        /* The solver is worth its time only if the fault is one that random inputs do not hit. */
        Triage blind = {reducer->triage.optimizer, reducer->triage.oracle, *options};
        blind.options.first_try = NULL;
        blind.options.effort = EFFORT_REFUTE;
        if (effort == EFFORT_DECIDE && triage_judge(&blind, reducer->best.source, reducer->best.pipeline,
                                                    reducer->best.result, &reducer->scratch)
                                               .kind == FAILURE_MISCOMPILE)
            return;
        options->effort = effort;
        options->seconds = effort == EFFORT_DECIDE ? 0.25 : options->seconds;
        reducer->tried = (Map){0};
        cut_in_bulk(reducer);
        while (!out_of_time(reducer) && improve(reducer, 1)) {
        }
    }
}

/* Shrinks the finding, which stays as it is if the result does not fail when it is optimized alone. */
static void shrink_finding(Triage *triage, Finding *finding, ReduceOptions options, double deadline,
                           Arena *arena) {
    Reducer reducer = {.triage = *triage, .options = options, .deadline = deadline, .best = *finding};
    double patience = triage->optimizer->config.seconds;
    if (finding->kind == FAILURE_HANG && patience > 0.5)
        triage->optimizer->config.seconds = 0.5;
    shrink(&reducer);
    triage->optimizer->config.seconds = patience;
    reducer.triage.options.effort = EFFORT_DECIDE;
    reducer.triage.options.seconds = triage->options.seconds;
    Finding alone =
        triage_examine(&reducer.triage, ir_copy(reducer.best.source, arena), finding->pipeline, arena);
    alone.needs_undef = finding->needs_undef;
    *finding = triage_same_failure(finding, &alone) ? alone : *finding;
    Arena *arenas[] = {&reducer.arenas[0], &reducer.arenas[1], &reducer.memory, &reducer.scratch};
    for (size_t i = 0; i < COUNT_OF(arenas); i++)
        arena_free(arenas[i]);
}

Reduced reduce_finding(Triage *triage, Finding finding, ReduceOptions options, Arena *arena) {
    enum { MAX_TURNS = 4 };
    double deadline = clock_now() + options.seconds;
    Triage thorough = *triage;
    thorough.options.effort = EFFORT_DECIDE;
    Reduced reduced = {.finding = finding};
    /* A smaller case may turn out to need no undef, or no earlier pass; and may then shrink further. */
    for (unsigned turn = 0; turn < MAX_TURNS; turn++) {
        const IrCase *before = reduced.finding.source;
        if (reduced.finding.needs_undef != ANSWER_NO)
            triage_remove_undef(&thorough, &reduced.finding, arena);
        thorough.options.no_undef_inputs |= reduced.finding.needs_undef == ANSWER_NO;
        reduced.pass = triage_blame(&thorough, &reduced.finding, arena);
        if (turn && ir_equal(before, reduced.finding.source))
            break;
        shrink_finding(&thorough, &reduced.finding, options, deadline, arena);
    }
    return reduced;
}
