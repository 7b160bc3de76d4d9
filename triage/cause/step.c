/* A search for the least number of steps after which the output is wrong: by doubling, and then by
 * halving. */
#include "triage/cause/step.h"

#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/passes.h"
#include "ir/edit.h"

enum { FIRST_TRY = 4, MOST_STEPS = 1 << 16 };

typedef struct {
    const Triage *triage;
    const Finding *finding;
    const char *counter;
    JudgeOptions options;
    Arena *arena;
} StepSearch;

/* A counter takes the steps that may run, so the way to run none is to name one that is never reached. */
const char *step_limit(const char *counter, size_t steps, Arena *arena) {
    const char *range = steps > 1 ? string_format(arena, "0-%zu", steps - 1) : "0";
    return string_format(arena, "-debug-counter=%s=%s", counter, steps ? range : "100000000");
}

static Finding after(const StepSearch *search, size_t steps) {
    Optimizer limited = optimizer_with_argument(
        search->triage->optimizer, step_limit(search->counter, steps, search->arena), search->arena);
    Triage triage = triage_with_optimizer(search->triage, &limited);
    return triage_examine(&triage, search->finding->subject, search->finding->pipeline, search->options,
                          search->arena);
}

static bool is_wrong(const StepSearch *search, const Finding *found) {
    return finding_is_alike(search->finding, found);
}

/* Earlier steps may have done away with all uses of an argument. */
static void drop_idle_arguments(IrCase *source, IrCase *target) {
    for (IrRef ref = ir_entry(source)->argument_count; ref--;) {
        if (ir_count_uses(ir_entry(source), ref) || ir_count_uses(ir_entry(target), ref))
            continue;
        ir_remove_argument(ir_entry(source), ref);
        ir_remove_argument(ir_entry(target), ref);
    }
    ir_tidy(source, IR_KEEP_UNUSED);
    ir_tidy(target, IR_KEEP_UNUSED);
}

Step step_find_in_pass(const Triage *triage, const Finding *finding, const char *pass, Arena *arena) {
    Step whole = {.finding = *finding};
    const char *counter = pass_named(pass) ? pass_named(pass)->counter : NULL;
    if (!counter || finding->kind == FAILURE_HANG)
        return whole;
    JudgeOptions options = {EFFORT_REFUTE, .no_undef_inputs = finding->needs_undef == ANSWER_NO,
                            .hint = finding};
    /* ubhunt-opt starts much sooner than the `opt` that it stands for. */
    Optimizer program;
    if (!tracer_choose(&triage->lab->tracer, triage->optimizer, finding->pipeline, &program,
                       &(Error){.arena = arena}))
        program = optimizer_as_program(triage->optimizer);
    Triage with_program = triage_with_optimizer(triage, &program);
    const StepSearch *search = &(StepSearch){&with_program, finding, counter, options, arena};

    /* A release that has no counters either refuses the argument, or ignores it. */
    Finding good = after(search, 0);
    if (good.kind || good.result.status != OPT_DONE)
        return whole;
    Finding bad = {0};
    size_t good_steps = 0;
    size_t bad_steps = 0;
    while (!bad_steps || good_steps + 1 < bad_steps) {
        size_t steps = bad_steps ? (good_steps + bad_steps) / 2 : (2 * good_steps) + FIRST_TRY;
        if (steps > MOST_STEPS)
            return whole;
        Finding found = after(search, steps);
        *(is_wrong(search, &found) ? &bad : &good) = found;
        *(is_wrong(search, &found) ? &bad_steps : &good_steps) = steps;
    }

    if (good.result.status != OPT_DONE &&
        good.kind != finding->kind) /* an earlier step has gone wrong in another way */
        return (Step){.finding = *finding,
                      .earlier_failure = good.kind ? step_limit(counter, good_steps, arena) : NULL};
    Step step = {step_limit(counter, bad_steps, arena), .finding = bad, .number = bad_steps};
    if (good.result.target && bad.result.target) {
        OptResult result = bad.result;
        result.target = ir_copy(result.target, arena);
        drop_idle_arguments(good.result.target, result.target);
        options.effort = EFFORT_DECIDE;
        Finding alone = triage_judge(triage, (Subject){.ir = good.result.target}, finding->pipeline, result,
                                     options, arena);
        step.finding = is_wrong(search, &alone) ? alone : bad;
    }
    step.finding.needs_undef = finding->needs_undef;
    return step;
}
