/* Each rung is one run of a batch. Starting clang is slow, so LLVM's own pipelines stand in for it here. */
#include "triage/c/ladder.h"

#include "compiler/run/batch.h"
#include "ir/edit.h"
#include "oracle/native/execute.h"
#include "triage/c/input.h"
#include "triage/c/restrict.h"

/* One way to compile. */
typedef struct {
    bool is_as_c;          /* it takes the restricted case */
    const Pipeline *first; /* that the plain optimizer runs beforehand; or NULL */
    const Pipeline *pipeline;
    Optimizer *optimizer;
    Effort effort;
} Route;

static size_t count_folded(const IrFunction *before, const IrFunction *after) {
    size_t left[IR_OP_COUNT] = {0};
    size_t folded = 0;
    for (IrRef ref = 0; ref < after->values.count; ref++)
        left[ir_value(after, ref)->op]++;
    for (IrRef ref = 0; ref < before->values.count; ref++) {
        IrOp op = ir_value(before, ref)->op;
        folded += !left[op] && ir_is_instruction(ir_value(before, ref));
        left[op] -= left[op] > 0;
    }
    return folded;
}

/* Cases that crash the first pipeline are left as they are. */
static IrCases prepare(const Toolchain *toolchain, Route route, IrCases cases, Arena *arena) {
    if (!route.first)
        return cases;
    const OptResult *results =
        batch_optimize(toolchain->quick_plain, route.first, cases, TIMEOUT_SHORT, arena);
    IrCases prepared = {0};
    for (size_t i = 0; i < cases.count; i++) {
        IrCase *next = results[i].target ? results[i].target : ir_copy(cases.items[i], arena);
        next->triple = cases.items[i]->triple;
        next->layout_text = cases.items[i]->layout_text;
        ir_entry(next)->name = ir_entry(cases.items[i])->name;
        VEC_PUSH(arena, &prepared, next);
    }
    return prepared;
}

static Outcome judge(const Toolchain *toolchain, Route route, const Climber *climber, const IrCase *source,
                     const OptResult *result, Arena *arena) {
    Outcome outcome = {.is_done = result->status == OPT_DONE,
                       .execution = result->execution,
                       .source = source,
                       .target = result->target};
    FailureKind kind = toolchain->finding->kind;
    if (kind != FAILURE_MISCOMPILE) {
        outcome.fails = result->status == (kind == FAILURE_CRASH ? OPT_CRASHED : OPT_INVALID);
    } else if (result->target) {
        outcome.verdict =
            c_refute(toolchain->triage, source, result->target, route.effort, climber->hint, arena);
        outcome.fails = outcome.verdict.kind == VERDICT_INCORRECT;
    } else {
        outcome.fails = execution_went_wrong(result->execution);
    }
    return outcome;
}

static Outcome *run(const Toolchain *toolchain, Route route, Climbers climbers, Arena *arena) {
    Outcome *outcomes = ARENA_NEW(arena, Outcome, climbers.count);
    IrCases cases = {0};
    for (size_t i = 0; i < climbers.count; i++)
        VEC_PUSH(arena, &cases, route.is_as_c ? climbers.items[i]->restricted : climbers.items[i]->subject);
    if (!cases.count)
        return outcomes;
    IrCases prepared = prepare(toolchain, route, cases, arena);
    for (size_t i = 0; route.first && i < cases.count; i++)
        climbers.items[i]->folded = count_folded(ir_entry(cases.items[i]), ir_entry(prepared.items[i]));
    OptResult *results = batch_optimize(route.optimizer, route.pipeline, prepared, TIMEOUT_SHORT, arena);
    for (size_t i = 0; route.is_as_c && i < cases.count; i++)
        cases.items[i] = c_with_undefined_behaviour(cases.items[i], toolchain->float_flags, arena);
    if (toolchain->finding->kind == FAILURE_MISCOMPILE)
        triage_execute(toolchain->triage, route.pipeline, cases, results, TRIAGE_ROUNDS, arena);
    for (size_t i = 0; i < cases.count; i++)
        outcomes[i] = judge(toolchain, route, climbers.items[i], cases.items[i], &results[i], arena);
    return outcomes;
}

/* Returns those that fail, which it puts on that rung. */
static Climbers climb(const Toolchain *toolchain, Route route, Climbers climbers, Rung rung, Arena *arena) {
    const Outcome *outcomes = run(toolchain, route, climbers, arena);
    Climbers failing = {0};
    for (size_t i = 0; i < climbers.count; i++) {
        if (!outcomes[i].fails)
            continue;
        climbers.items[i]->rung = rung;
        climbers.items[i]->outcome = outcomes[i];
        VEC_PUSH(arena, &failing, climbers.items[i]);
    }
    return failing;
}

/* Of cases that fail by that route, returns those that a cure mends; or all, if there is no cure. The others
 * have another bug, and fall off the ladder. */
static Climbers keep_mended(Toolchain *toolchain, Route route, Climbers failing, Arena *arena) {
    Climbers mended = toolchain->cure_count ? (Climbers){0} : failing;
    for (size_t cure = 0; cure < toolchain->cure_count; cure++) {
        route.optimizer = &toolchain->cured[cure];
        const Outcome *outcomes = run(toolchain, route, failing, arena);
        Climbers left = {0};
        for (size_t i = 0; i < failing.count; i++) {
            Climbers *group = outcomes[i].is_done && !outcomes[i].fails ? &mended : &left;
            VEC_PUSH(arena, group, failing.items[i]);
        }
        failing = left;
    }
    for (size_t i = 0; toolchain->cure_count && i < failing.count; i++)
        failing.items[i]->rung = RUNG_NONE;
    return mended;
}

static bool meets_poison(const Trace *trace) {
    for (const TraceStep *step = trace->steps.items; step < trace->steps.items + trace->steps.count; step++)
        for (unsigned lane = 0;
             step->lanes && lane < ir_lane_count(ir_value(step->function, step->ref)->type); lane++)
            if (step->lanes[lane].state != LANE_DEFINED)
                return true;
    return trace->met_undef;
}

/* One cure may switch off a transformation that has two bugs. If this one needs poison, a case that the same
 * passes get wrong with no poison in its source has the other, and falls off the ladder. */
static Climbers keep_alike(const Toolchain *toolchain, Climbers failing, Arena *arena) {
    if (!toolchain->needs_poison || toolchain_tests_back_end(toolchain))
        return failing;
    Route route = {true, NULL, toolchain->finding->pipeline, toolchain->quick, EFFORT_QUICK};
    const Outcome *outcomes = run(toolchain, route, failing, arena);
    Climbers alike = {0};
    for (size_t i = 0; i < failing.count; i++)
        if (outcomes[i].fails && outcomes[i].verdict.pair &&
            !meets_poison(&outcomes[i].verdict.witness.traces[SOURCE]))
            failing.items[i]->rung = RUNG_NONE;
        else
            VEC_PUSH(arena, &alike, failing.items[i]);
    return alike;
}

/* A processor knows no poison, so the target gets none. */
static bool shows_without_promises(const Toolchain *toolchain, Outcome *outcome, Effort effort,
                                   Arena *arena) {
    if (!outcome->verdict.pair)
        return true;
    IrCase *target = ir_copy(outcome->target, arena);
    IrFunction *function = ir_entry(target);
    function->result_attributes = ir_no_attributes;
    for (IrValue *value = function->values.items; value < function->values.items + function->values.count;
         value++) {
        value->flags &= IR_VOLATILE;
        value->attributes = value->operand_attributes = NULL;
    }
    Verdict verdict = c_refute(toolchain->triage, outcome->source, target, effort, &outcome->verdict, arena);
    outcome->verdict = verdict.kind == VERDICT_INCORRECT ? verdict : outcome->verdict;
    return verdict.kind == VERDICT_INCORRECT;
}

static Climbers those_in_c(Climbers climbers, Arena *arena) {
    Climbers kept = {0};
    for (size_t i = 0; i < climbers.count; i++)
        if (climbers.items[i]->restricted)
            VEC_PUSH(arena, &kept, climbers.items[i]);
    return kept;
}

void ladder_rank_at_top(Toolchain *toolchain, Climbers climbers, Effort effort, Arena *arena) {
    for (size_t i = 0; i < climbers.count; i++) {
        IrCase *restricted = climbers.items[i]->restricted =
            c_restrict(climbers.items[i]->subject, toolchain->float_flags, arena);
        if (restricted) {
            restricted->triple = toolchain->target.triple;
            restricted->layout_text = "";
            if (*toolchain->target.cpu)
                ir_entry(restricted)->effects.hints =
                    string_format(arena, " \"target-cpu\"=\"%s\"", toolchain->target.cpu);
        }
    }
    Route route = {true, NULL, toolchain->middle_end, toolchain->quick_plain, effort};
    if (toolchain_tests_back_end(toolchain))
        route = (Route){true, toolchain->middle_end, toolchain->finding->pipeline, toolchain->quick_plain,
                        effort};
    Climbers failing = climb(toolchain, route, those_in_c(climbers, arena), RUNG_SURVIVES, arena);
    failing = keep_alike(toolchain, keep_mended(toolchain, route, failing, arena), arena);
    for (size_t i = 0; i < failing.count; i++)
        if (shows_without_promises(toolchain, &failing.items[i]->outcome, effort, arena))
            failing.items[i]->rung = RUNG_VISIBLE;
}

void ladder_rank(Toolchain *toolchain, Climbers climbers, Effort effort, Arena *arena) {
    ladder_rank_at_top(toolchain, climbers, effort, arena);
    Climbers lower = {0};
    for (size_t i = 0; i < climbers.count; i++)
        if (climbers.items[i]->rung == RUNG_NONE && !climbers.items[i]->outcome.fails)
            VEC_PUSH(arena, &lower, climbers.items[i]);
    Route route = {false, NULL, toolchain->finding->pipeline, toolchain->quick, effort};
    lower = those_in_c(climb(toolchain, route, lower, RUNG_FAILS, arena), arena);
    for (size_t i = 0; i < lower.count; i++)
        lower.items[i]->rung = RUNG_HAS_C_TYPES;
    route.is_as_c = true;
    climb(toolchain, route, lower, RUNG_FAILS_AS_C, arena);
    route.first = pipeline_named("O1", toolchain->finding->release, arena);
    if (!toolchain_tests_back_end(toolchain))
        climb(toolchain, route, lower, RUNG_AFTER_CLEANUP, arena);
}

bool ladder_any_fails_without_options(Toolchain *toolchain, Climbers climbers, Arena *arena) {
    Climbers copies = {0};
    for (size_t i = 0; i < climbers.count; i++)
        VEC_PUSH(arena, &copies, ARENA_COPY(arena, Climber, climbers.items[i], 1));
    Route route = {false, NULL, toolchain->without_options, toolchain->quick_plain, EFFORT_REFUTE};
    return keep_mended(toolchain, route, climb(toolchain, route, copies, RUNG_FAILS, arena), arena).count;
}
