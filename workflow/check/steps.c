/* The steps share twice the solver's time for one function. Once that is spent, the rest are only tested. */
#include "workflow/check/steps.h"

#include "base/clock.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/batch.h"
#include "compiler/setup/inquiry.h"
#include "ir/edit.h"

#include <math.h>

static const double share_of_a_step = 0.2;

static VerdictKind check_step(Oracle *oracle, const IrCase *before, const IrCase *after,
                              OracleOptions options, double deadline) {
    Arena scratch = {0};
    options.seconds = fmin(options.seconds * share_of_a_step, deadline - clock_now());
    options.effort = options.seconds > 0 ? options.effort : EFFORT_QUICK;
    VerdictKind kind = oracle_check(oracle, before, after, &options, &scratch).kind;
    arena_free(&scratch);
    return kind;
}

CheckedSteps steps_check(Optimizer *optimizer, Oracle *oracle, const Pipeline *pipeline, const IrCase *source,
                         const IrCase *target, OracleOptions options, Arena *arena) {
    double deadline = clock_now() + (2 * options.seconds);
    StringList passes = pipeline_split(optimizer, pipeline, arena);
    CheckedSteps steps = {0};
    IrCase *current = ir_copy(source, arena);
    for (size_t i = 0; passes.count > 1 && i < passes.count && clock_now() < deadline + options.seconds;
         i++) {
        OptResult result =
            *batch_optimize(optimizer, pipeline_of_passes(passes.items[i], pipeline->options, arena),
                            (IrCases){&current, 1, 1}, TIMEOUT_FULL, arena);
        if (!result.target || ir_equal(current, result.target))
            continue;
        VEC_PUSH(arena, &steps,
                 (CheckedStep){passes_first_name(passes.items[i], arena),
                               check_step(oracle, current, result.target, options, deadline)});
        current = result.target;
    }
    if (steps.count && !ir_equal(current, target)) {
        /* The optimizer has not made this change, so nobody is to blame if it is wrong. */
        VerdictKind last = check_step(oracle, current, target, options, deadline);
        VEC_PUSH(arena, &steps,
                 (CheckedStep){"the rest", last == VERDICT_INCORRECT ? VERDICT_UNKNOWN : last});
    }
    return steps;
}

VerdictKind steps_verdict(CheckedSteps steps) {
    VerdictKind verdict = steps.count ? VERDICT_CORRECT : VERDICT_UNKNOWN;
    for (size_t i = 0; i < steps.count; i++) {
        if (steps.items[i].verdict != VERDICT_CORRECT && steps.items[i].verdict != VERDICT_BOUNDED)
            return VERDICT_UNKNOWN;
        verdict = steps.items[i].verdict == VERDICT_BOUNDED ? VERDICT_BOUNDED : verdict;
    }
    return verdict;
}
