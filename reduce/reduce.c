/* The order of the steps of a reduction. */
#include "reduce/reduce.h"

#include "base/clock.h"
#include "compiler/pipeline/pipeline.h"
#include "ir/cfg.h"
#include "ir/edit.h"
#include "triage/judge.h"
#include "triage/undef.h"

#include <assert.h>

enum { MAX_ROUNDS = 4, BYTES_OF_A_SMALL_MODULE = 64 << 10 };

/* Proving that a variant without undef is right can wait until the case is small. */
static const double solver_seconds_for_a_first_look = 0.05;

/* Most parts of a pipeline are right, and proving that is slow. So blame looks only as hard as the last round
 * of a reduction would. */
static JudgeOptions options_for_blame(const Triage *triage, const Finding *finding, JudgeOptions options) {
    JudgeOptions next = options;
    for (unsigned round = 0;
         judge_of(finding)->plan_round && judge_of(finding)->plan_round(triage, finding, round, &next);
         round++)
        options = next;
    options.hint = finding;
    return options;
}

static void diagnose(const Triage *triage, Reduced *reduced, unsigned round, JudgeOptions *judging,
                     double deadline, Arena *arena) {
    Finding *finding = &reduced->finding;
    if (finding->needs_undef != ANSWER_NO)
        undef_remove(triage, finding,
                     (JudgeOptions){.solver_seconds = round ? 0 : solver_seconds_for_a_first_look,
                                    .timeout = judging->timeout},
                     arena);
    judging->no_undef_inputs |= finding->needs_undef == ANSWER_NO;
    reduced->pass =
        triage_blame(triage, finding, options_for_blame(triage, finding, *judging), deadline, arena);
}

/* A smaller case may turn out to need no undef, or no earlier pass; and may then shrink further. */
static void reduce_in_rounds(const Triage *triage, Reduced *reduced, const ReduceOptions *options,
                             JudgeOptions judging, Arena *arena) {
    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        const IrCase *before = reduced->finding.subject.ir;
        if (reduced->finding.pipeline)
            diagnose(triage, reduced, round, &judging, options->deadline, arena);
        if (round && ir_equal(before, reduced->finding.subject.ir))
            return;
        reduce_case(triage, reduced, options, judging, arena);
    }
}

/* Reducing a case drops its unreachable blocks. So the compiler's failure on one that has any is reduced as a
 * module. */
static Finding with_blocks_kept(Finding finding, Arena *arena) {
    const IrFunction *entry = finding.subject.ir ? ir_entry(finding.subject.ir) : NULL;
    if (entry && judge_of(&finding)->needs_unreachable_blocks &&
        ir_cfg(entry, arena).count < entry->blocks.count)
        finding.subject = (Subject){.module = subject_text(finding.subject, finding.release, arena)};
    return finding;
}

/* Some candidates make LLVM hang, and each would take the whole of the usual limit. So they get the short one
 * if the case itself is far within that. */
static OptTimeout timeout_for_candidates(const Triage *triage, const Finding *finding, Arena *arena) {
    if (finding->kind == FAILURE_HANG)
        return TIMEOUT_SHORT;
    if (!finding->pipeline || !finding->subject.ir)
        return TIMEOUT_FULL;
    double start = clock_now();
    triage_run(triage, finding->subject, finding->pipeline, TIMEOUT_SHORT, arena);
    return clock_now() - start < optimizer_seconds_for_a_case(finding->pipeline, 0) / 2 ? TIMEOUT_SHORT
                                                                                        : TIMEOUT_FULL;
}

Reduced reduce_finding(const Triage *triage, Finding finding, ReduceOptions options, Arena *arena) {
    assert(finding.kind && !finding.subject.ir != !finding.subject.module);
    finding = with_blocks_kept(finding, arena);
    JudgeOptions judging = {EFFORT_DECIDE,
                            .timeout = options.is_careful ? TIMEOUT_FULL
                                                          : timeout_for_candidates(triage, &finding, arena),
                            .one_at_a_time = options.is_careful || !finding.pipeline};
    /* A crash may depend on how memory is laid out. Only programs can run side by side, but starting one
     * takes far longer than compiling a small module. */
    Optimizer program = optimizer_as_program(triage->optimizer);
    bool needs_program = (finding.kind == FAILURE_CRASH && options.is_careful) ||
                         (!finding.subject.ir && finding.kind != FAILURE_MISCOMPILE &&
                          (options.is_careful || strlen(finding.subject.module) > BYTES_OF_A_SMALL_MODULE));
    Triage chosen = triage_with_optimizer(triage, needs_program ? &program : triage->optimizer);
    if (finding.kind == FAILURE_CRASH && triage->optimizer->mode != OPT_AS_PROGRAM) {
        /* The two print a stack in different ways, and candidates must crash just as the finding does. */
        Finding again = triage_examine(&chosen, finding.subject, finding.pipeline, judging, arena);
        if (again.kind != FAILURE_CRASH)
            return (Reduced){finding, .pass = pipeline_name_as_a_whole(finding.pipeline, arena)};
        finding = again;
    }
    Reduced reduced = {.finding = finding};
    if (!finding.subject.ir)
        reduce_module(&chosen, &reduced, &options, judging, arena);
    chosen.rules.release = reduced.finding.release;
    if (reduced.finding.subject.ir)
        reduce_in_rounds(&chosen, &reduced, &options, judging, arena);
    return reduced;
}
