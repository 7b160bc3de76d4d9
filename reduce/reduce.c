/* Judging candidates by the optimizer and the oracle, many to a batch. The oracle starts quick, and tries
 * harder only once that finds nothing more. */
#include "reduce/reduce.h"

#include "base/clock.h"
#include "reduce/case/shrink.h"

#include <math.h>

enum { BATCH_INSTRUCTIONS = 1500 };

/* The solver's time: to judge undef before the case has shrunk, and to judge a candidate. */
static const double seconds_for_a_first_look = 0.05, seconds_for_a_candidate = 0.25;

typedef struct {
    Triage triage;
    ReduceOptions options;
    Arena arenas[2]; /* the best finding lives in one of them */
    unsigned turn;
    Finding best;
    bool best_is_defined, called_off;
    size_t batch_size; /* 1 for a failure that depends on names, or on what else is in the module */
} Reducer;

static void note_values(Shrinker *shrinker, Arena *arena) {
    Reducer *reducer = shrinker->state;
    const IrFunction *entry = ir_entry(reducer->best.source);
    const Witness *witness = &reducer->best.verdict.witness;
    shrinker->seen = ARENA_NEW(arena, const IrLane *, entry->values.count);
    const IrLane *lanes = witness->input.arguments;
    for (IrRef ref = 0; ref < entry->argument_count; lanes += ir_lane_count(ir_value(entry, ref++)->type))
        shrinker->seen[ref] = lanes;
    const Trace *trace = &witness->traces[SOURCE];
    for (size_t i = 0; i < trace->steps.count; i++)
        if (trace->steps.items[i].function == entry)
            shrinker->seen[trace->steps.items[i].ref] = trace->steps.items[i].lanes;
    triage_try_first(&reducer->triage, &reducer->best);
}

/* Is there an input on which the source is neither undefined nor wholly poison? A wrong result implies it. */
static bool is_defined(const Reducer *reducer, const Finding *finding, Arena *arena) {
    if (finding->kind == FAILURE_MISCOMPILE && finding->verdict.witness.mismatch.place == AT_RESULT &&
        finding->verdict.witness.mismatch.reason != REASON_UB)
        return true;
    return oracle_finds_defined_run(reducer->triage.oracle, finding->source, reducer->triage.options.release,
                                    arena);
}

/* If it is the same bug, moves the finding out of the scratch arena, by judging a copy of it. */
static bool adopt(Shrinker *shrinker, const Finding *found) {
    Reducer *reducer = shrinker->state;
    Arena *arena = &reducer->arenas[!reducer->turn];
    if (!triage_same_failure(&reducer->best, found))
        return false;
    arena_reset(arena);
    bool defined = is_defined(reducer, found, arena);
    if ((reducer->best_is_defined && !defined) ||
        (reducer->options.baseline && triage_fails_too(reducer->options.baseline, found, arena)))
        return false;
    Triage triage = reducer->triage;
    triage.options.effort = triage.options.effort == EFFORT_QUICK ? EFFORT_REFUTE : triage.options.effort;
    Finding copy = triage_keep(&triage, found, arena);
    /* Taking a store away can leave a local uninitialised. */
    bool brings_undef =
        reducer->best.needs_undef == ANSWER_NO && !triage_is_free_of_undef(&copy, triage.options.release);
    if (!triage_same_failure(&reducer->best, &copy) || brings_undef)
        return false;
    copy.needs_undef = reducer->best.needs_undef;
    reducer->turn = !reducer->turn;
    reducer->best = copy;
    reducer->best_is_defined = defined;
    shrinker->best = copy.source;
    if (copy.kind == FAILURE_MISCOMPILE)
        note_values(shrinker, arena);
    reducer->called_off =
        reducer->options.progress && !reducer->options.progress(reducer->options.state, &reducer->best);
    if (reducer->called_off)
        shrinker->deadline = 0;
    return true;
}

/* At most `most` candidates from `start` on, that can share a module. */
static IrCases batch_from(IrCases candidates, size_t start, size_t most) {
    IrCases batch = {candidates.items + start, 0, 0};
    for (size_t instructions = 0; start + batch.count < candidates.count && batch.count < most &&
                                  instructions < BATCH_INSTRUCTIONS &&
                                  opt_can_share_batch(batch.items[0], batch.items[batch.count]);)
        instructions += ir_instruction_count(batch.items[batch.count++]);
    return batch;
}

static size_t adopt_first(Shrinker *shrinker, IrCases batch, Arena *scratch) {
    Reducer *reducer = shrinker->state;
    const char *pipeline = reducer->best.pipeline;
    const OptResult *results = optimizer_run_cases(reducer->triage.optimizer, pipeline, batch, scratch);
    for (size_t i = 0; i < batch.count && clock_now() < shrinker->deadline; i++) {
        Finding found = triage_judge_firmly(&reducer->triage, batch.items[i], pipeline, results[i], scratch);
        if (adopt(shrinker, &found))
            return i;
    }
    return batch.count;
}

static size_t first_miscompiled(Shrinker *shrinker, IrCases candidates, Arena *scratch) {
    for (size_t start = 0; start < candidates.count && clock_now() < shrinker->deadline;) {
        IrCases batch = batch_from(candidates, start, ((const Reducer *)shrinker->state)->batch_size);
        size_t kept = adopt_first(shrinker, batch, scratch);
        if (kept < batch.count)
            return start + kept;
        start += batch.count;
    }
    return candidates.count;
}

static bool runs_to_the_end(const Reducer *reducer, IrCases batch, Arena *scratch) {
    Text module = opt_print_batch(batch, reducer->triage.options.release, scratch);
    return optimizer_run_text(reducer->triage.optimizer, reducer->best.pipeline, &module, scratch).status ==
           OPT_DONE;
}

/* One crash takes its batch with it. So batches grow while they run to the end, and one that does not is
 * halved. */
static size_t first_fatal(Shrinker *shrinker, IrCases candidates, Arena *scratch) {
    const Reducer *reducer = shrinker->state;
    size_t fatal_end = 0;
    for (size_t start = 0, size = 1; start < candidates.count && clock_now() < shrinker->deadline;) {
        IrCases batch = batch_from(candidates, start, start < fatal_end ? (fatal_end - start + 1) / 2 : size);
        if (batch.count > 1 && !runs_to_the_end(reducer, batch, scratch)) {
            fatal_end = start + batch.count;
            continue;
        }
        if (batch.count == 1 && adopt_first(shrinker, batch, scratch) == 0)
            return start;
        start += batch.count;
        size = reducer->batch_size;
    }
    return candidates.count;
}

/* The solver is worth its time only if the fault is one that random inputs do not hit; or may hang on what
 * memory holds, which they seldom get right. */
static bool needs_solver(const Reducer *reducer) {
    if (reducer->best.verdict.pair->has_pointers && !reducer->best.verdict.pair->has_loops)
        return true;
    Arena scratch = {0};
    Triage blind = reducer->triage;
    blind.options.first_try = NULL;
    blind.options.effort = EFFORT_REFUTE;
    const Finding *best = &reducer->best;
    bool hidden =
        triage_judge(&blind, best->source, best->pipeline, best->result, &scratch).kind != FAILURE_MISCOMPILE;
    arena_free(&scratch);
    return hidden;
}

static void shrink_miscompilation(Shrinker *shrinker) {
    Reducer *reducer = shrinker->state;
    OracleOptions *options = &reducer->triage.options;
    for (Effort effort = EFFORT_QUICK; effort < EFFORT_DECIDE; effort++) {
        options->effort = effort;
        shrink(shrinker);
    }
    options->effort = EFFORT_DECIDE;
    options->seconds = seconds_for_a_candidate;
    if (!reducer->called_off && needs_solver(reducer))
        shrink(shrinker);
}

static void shrink_fatal(Shrinker *shrinker) {
    Reducer *reducer = shrinker->state;
    Arena scratch = {0};
    IrCase *twice[] = {reducer->best.source, reducer->best.source};
    if (runs_to_the_end(reducer, (IrCases){twice, 2, 2}, &scratch))
        reducer->batch_size = 1;
    arena_free(&scratch);
    reducer->triage.options.effort = EFFORT_QUICK;
    shrink(shrinker);
}

/* In haste, candidates share batches, and one that is slow counts as hung. False, and the finding stays as it
 * is, if the result does not fail when it is optimized alone and at leisure. */
static bool shrink_finding(Triage *triage, Reduced *reduced, ReduceOptions options, double deadline,
                           bool hastily, Arena *arena) {
    Finding *finding = &reduced->finding;
    Reducer reducer = {
        .triage = *triage, .options = options, .best = *finding, .batch_size = hastily ? SIZE_MAX : 1};
    bool miscompiles = finding->kind == FAILURE_MISCOMPILE;
    triage_try_first(&reducer.triage, finding);
    JudgeCost cost = triage->optimizer->external ? COST_PER_BATCH : COST_SLIGHT;
    Shrinker shrinker = {.judge = miscompiles ? first_miscompiled : first_fatal,
                         .state = &reducer,
                         .cost = hastily ? cost : COST_PER_CANDIDATE,
                         .release = triage->options.release,
                         .deadline = deadline};
    bool was_hasty = triage->optimizer->hasty;
    triage->optimizer->hasty |= hastily && finding->kind == FAILURE_HANG;
    if (shrink_begin(&shrinker, finding->source) && !reducer.called_off)
        (miscompiles ? shrink_miscompilation : shrink_fatal)(&shrinker);
    triage->optimizer->hasty = was_hasty;

    Triage final = {triage->optimizer, triage->oracle, reducer.triage.options};
    final.options.effort = EFFORT_DECIDE;
    final.options.seconds = triage->options.seconds;
    reduced->called_off = reducer.called_off;
    Finding alone = reducer.called_off ? *finding
                                       : triage_examine(&final, ir_copy(reducer.best.source, arena),
                                                        finding->pipeline, arena);
    alone.needs_undef = finding->needs_undef;
    bool same = triage_same_failure(finding, &alone);
    *finding = same ? alone : *finding;
    arena_free(&reducer.arenas[0]);
    arena_free(&reducer.arenas[1]);
    return same;
}

Reduced reduce_finding(Triage *triage, Finding finding, ReduceOptions options, Arena *arena) {
    enum { MAX_TURNS = 4 };
    double deadline = options.seconds > 0 ? clock_now() + options.seconds : INFINITY;
    Triage thorough = *triage;
    thorough.options.effort = EFFORT_DECIDE;
    Optimizer program = optimizer_as_program(triage->optimizer);
    /* Only a real `opt` prints its stack. */
    if (finding.kind == FAILURE_CRASH && !triage->optimizer->external) {
        thorough.optimizer = &program;
        Finding with_stack = triage_examine(&thorough, finding.source, finding.pipeline, arena);
        if (with_stack.kind != FAILURE_CRASH)
            return (Reduced){finding, .pass = "unknown"};
        finding = with_stack;
    }
    Reduced reduced = {.finding = finding};
    bool was_hasty = triage->optimizer->hasty;
    bool hastily = true;
    /* A smaller case may turn out to need no undef, or no earlier pass; and may then shrink further. */
    for (unsigned turn = 0; turn < MAX_TURNS && !reduced.called_off; turn++) {
        const IrCase *before = reduced.finding.source;
        thorough.optimizer->hasty |= hastily && finding.kind == FAILURE_HANG;
        Triage brief = thorough; /* proving that a variant is right can wait until the case is small */
        brief.options.seconds = turn ? brief.options.seconds : seconds_for_a_first_look;
        if (reduced.finding.needs_undef != ANSWER_NO)
            triage_remove_undef(&brief, &reduced.finding, arena);
        thorough.options.no_undef_inputs |= reduced.finding.needs_undef == ANSWER_NO;
        reduced.pass = triage_blame(&thorough, &reduced.finding, arena);
        thorough.optimizer->hasty = was_hasty;
        if (turn && ir_equal(before, reduced.finding.source))
            break;
        if (!shrink_finding(&thorough, &reduced, options, deadline, hastily, arena) && hastily) {
            hastily = false;
            shrink_finding(&thorough, &reduced, options, deadline, hastily, arena);
        }
    }
    return reduced;
}
