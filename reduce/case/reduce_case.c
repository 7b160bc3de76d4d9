/* Connecting the shrinker to a judge. A candidate is kept if it fails alike, and is no worse to read: it
 * brings in no undef and no undefined behaviour. */
#include "base/clock.h"
#include "reduce/case/shrink.h"
#include "reduce/reduce.h"
#include "triage/judge.h"
#include "triage/undef.h"

#include <assert.h>
#include <math.h>

typedef struct {
    const Triage *triage;
    const ReduceOptions *options;
    JudgeOptions judging;
    Shrinker shrinker;
    Arena arenas[2]; /* the best finding lives in one of them */
    unsigned current;
    Finding best;
    bool best_is_defined;
} Reducer;

/* Tells the shrinker which value each instruction has in the counterexample. */
static void note_values(Reducer *reducer, Arena *arena) {
    const IrFunction *entry = ir_entry(reducer->best.subject.ir);
    const Witness *witness = &reducer->best.verdict.witness;
    const IrLane **seen = reducer->shrinker.seen = ARENA_NEW(arena, const IrLane *, entry->values.count);
    const IrLane *lanes = witness->input.arguments;
    for (IrRef ref = 0; ref < entry->argument_count; lanes += ir_lane_count(ir_value(entry, ref++)->type))
        seen[ref] = lanes;
    const Trace *trace = &witness->traces[SOURCE];
    for (size_t i = 0; i < trace->steps.count; i++)
        if (trace->steps.items[i].function == entry)
            seen[trace->steps.items[i].ref] = trace->steps.items[i].lanes;
}

/* Is there an input on which the case is neither undefined nor wholly poison? */
static bool has_defined_run(const Reducer *reducer, Subject subject, Arena *arena) {
    return oracle_finds_defined_run(reducer->triage->oracle, subject.ir, reducer->best.release, arena);
}

/* A wrong result implies such a run. */
static bool is_defined(const Reducer *reducer, const Finding *finding, Arena *arena) {
    const Mismatch *mismatch = &finding->verdict.witness.mismatch;
    return (finding_has_pair(finding) && mismatch->place == AT_RESULT && mismatch->reason != REASON_UB) ||
           has_defined_run(reducer, finding->subject, arena);
}

static bool is_worth_running(void *state, Subject candidate, Arena *scratch) {
    const Reducer *reducer = state;
    return !reducer->best_is_defined || has_defined_run(reducer, candidate, scratch);
}

static bool fails_in_baseline(const Reducer *reducer, const Finding *found, Arena *arena) {
    return reducer->options->baseline && triage_fails_too(reducer->options->baseline, found,
                                                          (JudgeOptions){.effort = EFFORT_REFUTE}, arena);
}

static void renew_deadline(Reducer *reducer) {
    enum { BUDGETS_IN_VAIN = 4 };
    bool is_short = reducer->options->limits_solver && reducer->judging.effort == EFFORT_DECIDE &&
                    reducer->judging.solver_seconds > 0;
    reducer->shrinker.deadline =
        fmin(reducer->options->deadline,
             is_short ? clock_now() + ((double)BUDGETS_IN_VAIN * reducer->judging.solver_seconds) : INFINITY);
}

/* Moves the finding out of the scratch arena, by judging a copy of it. */
static bool adopt(void *state, const Finding *found) {
    Reducer *reducer = state;
    Arena *arena = &reducer->arenas[!reducer->current];
    arena_reset(arena);
    bool defined = is_defined(reducer, found, arena);
    if ((reducer->best_is_defined && !defined) || fails_in_baseline(reducer, found, arena))
        return false;
    JudgeOptions recheck = reducer->judging;
    recheck.effort = recheck.effort == EFFORT_QUICK ? EFFORT_REFUTE : recheck.effort;
    Finding copy = triage_keep(reducer->triage, found, recheck, arena);
    /* Taking a store away can leave a local uninitialised. */
    if (!finding_is_alike(&reducer->best, &copy) ||
        (reducer->best.needs_undef == ANSWER_NO && undef_is_in_finding(&copy)))
        return false;
    copy.needs_undef = reducer->best.needs_undef;
    reducer->current = !reducer->current;
    reducer->best = copy;
    reducer->best_is_defined = defined;
    reducer->shrinker.best = copy.subject.ir;
    if (finding_has_pair(&copy))
        note_values(reducer, arena);
    if (reducer->options->progress)
        reducer->options->progress(reducer->options->state, &reducer->best);
    renew_deadline(reducer);
    return true;
}

static size_t first_adopted(Shrinker *shrinker, IrCases cases, Arena *scratch) {
    Reducer *reducer = shrinker->state;
    Subjects candidates = {0};
    for (size_t i = 0; i < cases.count; i++)
        VEC_PUSH(scratch, &candidates, (Subject){.ir = cases.items[i]});
    Trial trial = {reducer->triage,  &reducer->best, reducer->judging, shrinker->deadline,
                   is_worth_running, adopt,          reducer};
    trial.options.settles_suspicions = true;
    return judge_of(&reducer->best)->first_alike(&trial, candidates, scratch);
}

static CandidateCost cost_of(const Triage *triage, JudgeOptions judging) {
    if (judging.one_at_a_time)
        return COST_PER_CANDIDATE;
    return triage->optimizer->mode == OPT_AS_PROGRAM ? COST_PER_BATCH : COST_SLIGHT;
}

static bool plan_round(Reducer *reducer, unsigned round) {
    const Judge *judge = judge_of(&reducer->best);
    return judge->plan_round ? judge->plan_round(reducer->triage, &reducer->best, round, &reducer->judging)
                             : round == 0;
}

void reduce_case(const Triage *triage, Reduced *reduced, const ReduceOptions *options, JudgeOptions judging,
                 Arena *arena) {
    assert(reduced->finding.subject.ir);
    Triage forking = judging.one_at_a_time ? *triage : triage_with_forks(triage, &reduced->finding, arena);
    Reducer reducer = {&forking, options, judging, .best = reduced->finding};
    reducer.judging.hint = &reducer.best;
    reducer.shrinker = (Shrinker){first_adopted, &reducer, cost_of(triage, judging), reducer.best.release,
                                  .deadline = options->deadline};
    /* The author of a plugin or a patch knows its folds by their patterns. */
    reducer.shrinker.prefers_arguments =
        options->baseline || (triage->optimizer && opt_loads_plugin(&triage->optimizer->config));
    bool has_begun = shrink_begin(&reducer.shrinker, reduced->finding.subject.ir);
    for (unsigned round = 0; has_begun && plan_round(&reducer, round); round++) {
        renew_deadline(&reducer);
        shrink(&reducer.shrinker);
    }
    judging.hint = &reducer.best;
    Finding kept = triage_keep(triage, &reducer.best, judging, arena);
    if (finding_is_alike(&reduced->finding, &kept))
        reduced->finding = kept;
    arena_free(&reducer.arenas[0]);
    arena_free(&reducer.arenas[1]);
}
