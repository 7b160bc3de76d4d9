/* Judging one case of a batch that LLVM has compiled. */
#include "fuzz/worker/worker.h"
#include "ir/edit.h"
#include "oracle/support.h"
#include "triage/undef.h"

#include <stdio.h>

/* While the solver has time to spare, it settles the evaluator's suspicions, and tries some of the other
 * cases. */
static void consult_solver(Worker *worker, Finding *finding, bool is_sample, double *start) {
    const CampaignContext *context = worker->context;
    if ((!finding->verdict.suspicious && !is_sample) || !worker_may_solve(worker) ||
        !budget_allows(context->budget, finding->verdict.suspicious ? EXPENSE_SUSPICIONS : EXPENSE_PROOFS, 0))
        return;
    figures_charge(context->figures, PHASE_CHECKING, start);
    JudgeOptions options = worker_options(finding->verdict.suspicious ? EFFORT_REFUTE : EFFORT_DECIDE);
    options.no_undef_inputs = !finding->verdict.suspicious;
    Triage triage = worker->triage;
    triage.rules.may_end_process = !worker->failures.count; /* or those would be queued without a form */
    context->slot->activity = ACTIVITY_SOLVING;
    *finding = triage_judge(&triage, finding->subject, finding->pipeline, finding->result, options,
                            &worker->case_arena);
    context->slot->activity = ACTIVITY_CHECKING;
    context->figures->counts[COUNT_SOLVER_FAILURES] += finding->kind != FAILURE_NONE;
    figures_charge(context->figures, PHASE_SOLVING, start);
}

static bool differs_from_baseline(const Batch *batch, size_t index) {
    const OptResult *ours = &batch->results[index];
    const OptResult *theirs = &batch->baseline_results[index];
    if (!ours->target || !theirs->target) /* compiled code is not compared */
        return ours->status != theirs->status || ours->execution;
    ir_tidy(theirs->target, IR_KEEP_UNUSED);
    return !ir_equal(ours->target, theirs->target);
}

static bool baseline_fails(Worker *worker, const Batch *batch, size_t index, const Finding *finding) {
    JudgeOptions options = worker_options(EFFORT_REFUTE);
    if (finding->result.execution)
        return triage_fails_too(&worker->baseline, finding, options, &worker->case_arena);
    options.no_undef_inputs = !undef_is_in_finding(finding);
    return triage_judge(&worker->baseline, finding->subject, finding->pipeline,
                        batch->baseline_results[index], options, &worker->case_arena)
               .kind != FAILURE_NONE;
}

/* Arguments that are undef make a check half as long again, and their bugs matter least. So they get one case
 * in a few, unless the cases are the user's own, or are focused on the user's change. */
static bool tries_undef_inputs(const Worker *worker, const Batch *batch, size_t index) {
    enum { ONE_IN = 3 };
    return index % ONE_IN == 0 || index < batch->seeds || batch->baseline_results ||
           campaign_is_focused(worker->context->campaign);
}

Count checking_judge_case(Worker *worker, Batch *batch, size_t index, double *start) {
    const CampaignContext *context = worker->context;
    OptResult result = batch->results[index];
    IrCase *source = batch->cases.items[index];
    if (result.was_skipped)
        return COUNT_SKIPPED;
    if (batch_is_large(batch) && !opt_status_is_failure(result.status) && result.status != OPT_REJECTED)
        return result.target && ir_equal(source, result.target) ? COUNT_UNCHANGED : COUNT_UNJUDGED;
    if (batch->has_unreachable_code && result.status == OPT_DONE)
        ir_tidy(source, IR_KEEP_UNUSED);
    /* So that equal code is numbered alike. */
    if (result.target && (batch->baseline_results || batch->has_unreachable_code ||
                          ir_instruction_count(result.target) == ir_instruction_count(source)))
        ir_tidy(result.target, IR_KEEP_UNUSED);
    if (batch->baseline_results && !differs_from_baseline(batch, index))
        return COUNT_UNCHANGED;
    context->figures->counts[COUNT_DIFFERING] += batch->baseline_results != NULL;
    JudgeOptions options = worker_options(EFFORT_QUICK);
    options.no_undef_inputs = !tries_undef_inputs(worker, batch, index);
    Finding finding = triage_judge(&worker->triage, (Subject){.ir = source}, batch->pipeline, result, options,
                                   &worker->case_arena);
    if (finding.verdict.kind == VERDICT_UNKNOWN && result.target)
        consult_solver(worker, &finding, index + 1 == batch->cases.count, start);
    if (finding.kind != FAILURE_NONE) {
        batch->is_excluded[index] = true;
        if (batch->baseline_results && baseline_fails(worker, batch, index, &finding))
            return COUNT_BASELINE_FAILURES;
        figures_charge(context->figures, PHASE_CHECKING, start);
        failures_keep(worker, &finding, batch, index);
        figures_charge(context->figures, PHASE_RECOGNISING, start);
        return COUNT_FAILURES;
    }
    if (result.execution && !result.object) /* its code cannot be run here */
        return COUNT_TESTED;
    if (finding.verdict.kind == VERDICT_UNSUPPORTED) {
        batch->is_excluded[index] = result.status == OPT_REJECTED;
        if (result.status != OPT_REJECTED &&
            !oracle_supports(finding.subject.ir, &(Error){.arena = &worker->case_arena}))
            return COUNT_UNJUDGED;
        if (!*context->figures->unsupported_reason)
            snprintf(context->figures->unsupported_reason, sizeof context->figures->unsupported_reason, "%s",
                     finding.verdict.note);
        return COUNT_UNSUPPORTED;
    }
    if (finding.verdict.kind == VERDICT_CORRECT)
        return finding.verdict.method == METHOD_IDENTICAL ? COUNT_UNCHANGED : COUNT_PROVED;
    return COUNT_TESTED;
}
