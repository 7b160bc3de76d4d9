/* A failure is first screened by the cures of the known bugs. It is reduced if none mends it, or as a sample.
 */
#include "fuzz/triage/filing.h"

#include "base/clock.h"
#include "base/file.h"
#include "compiler/cases.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/run_line.h"
#include "compiler/setup/settle.h"
#include "fuzz/store/unconfirmed.h"
#include "ir/edit.h"
#include "oracle/native/execute.h"
#include "workflow/screen.h"

enum { REDUCE_SECONDS = 12 };

Filing filing_new(const CampaignContext *context, Oracle *oracle, Lab *lab, Arena *lasting) {
    const Campaign *campaign = context->campaign;
    Filing filing = {.context = context,
                     .triage = triage_new(campaign->optimizer, oracle),
                     .baseline = campaign->baseline ? triage_new(campaign->baseline, oracle) : (Triage){0},
                     .silenced = catalog_of(campaign->silenced, lasting),
                     .filed = catalog_of((BugRecords){0}, lasting),
                     .shipped = catalog_of_shipped_corpus(lasting),
                     .lasting = lasting};
    filing.triage.lab = lab;
    filing.triage.rules.skips_long_runs = true;
    return filing;
}

static uint64_t form_of(const Filing *filing, const Finding *finding, Arena *arena) {
    return known_form_key(finding, finding->needs_undef == ANSWER_YES, filing->triage.optimizer->version,
                          arena);
}

/* The item holds only what failed, so its failure is found again. The solver gets longer than it had, since
 * it may have been lucky then. */
static Finding find_again(const Triage *triage, const QueueItem *item, Subject subject, Arena *arena) {
    enum { SOLVER_SECONDS = 10 };
    const Pipeline *pipeline = pipeline_for_release(item->pipeline, triage->rules.release, arena);
    Finding finding = triage_examine(
        triage, subject, pipeline,
        (JudgeOptions){EFFORT_REFUTE, .timeout = subject.ir ? TIMEOUT_SHORT : TIMEOUT_FULL}, arena);
    return finding.kind
               ? finding
               : triage_judge(triage, finding.subject, pipeline, finding.result,
                              (JudgeOptions){EFFORT_DECIDE, .solver_seconds = SOLVER_SECONDS}, arena);
}

/* Tries each case, the smallest first, or else the module. A crash may show only in the real program. */
static Finding find_in_item(const Filing *filing, const QueueItem *item, IrCases cases, Arena *arena) {
    Finding finding = {0};
    for (size_t i = 0; i < cases.count && !finding.kind; i++)
        finding = find_again(&filing->triage, item, (Subject){.ir = ir_copy(cases.items[i], arena)}, arena);
    if (finding.kind || (cases.count && !item->is_of_batch && item->kind != FAILURE_CRASH))
        return finding;
    Optimizer program = optimizer_as_program(filing->triage.optimizer);
    Triage real = triage_with_optimizer(&filing->triage, &program);
    real = item->kind == FAILURE_MISCOMPILE && item->pipeline->tool->writes_ir
               ? triage_of_module(&real, item->function)
               : real;
    Text module = text_view(queue_module(item));
    if (item->kind == FAILURE_MISCOMPILE)
        module = settle_module(&program, item->pipeline, &module, arena);
    return find_again(&real, item, (Subject){.module = text_string(&module)}, arena);
}

static const char *why_not_found_again(const QueueItem *item, const Finding *finding, Arena *arena) {
    if (finding->result.status == OPT_UNSUPPORTED)
        return string_format(arena, "when it was run again, its output could not be checked: %s",
                             finding->result.detail);
    if (finding->result.status != OPT_DONE)
        return string_format(arena, "it could not be run again: %s", finding->result.detail);
    if (item->kind == FAILURE_MISCOMPILE && item->is_of_batch && !item->pipeline->tool->writes_ir)
        return string_format(
            arena, "the code of @%s was wrong in this batch, but is right when it is compiled alone",
            item->function);
    if (item->kind == FAILURE_MISCOMPILE && finding->verdict.kind >= VERDICT_UNKNOWN && finding->verdict.note)
        return string_format(arena, "when it was run again, the oracle could not decide: %s",
                             finding->verdict.note);
    if (item->kind == FAILURE_CRASH && item->detail)
        return string_format(
            arena,
            "LLVM crashed on it once (%s), but not again; such a crash may depend on what was in memory",
            item->detail);
    return item->is_of_batch ? "it did not fail again, neither alone nor in its batch"
                             : "it did not fail again";
}

static BugOrigin origin_of(const Filing *filing, const QueueItem *item, IrCases cases, Arena *arena) {
    IrCase *original = cases.count ? cases.items[cases.count - 1] : NULL;
    /* A crash may depend on how memory is laid out, and so on names. */
    if (original && item->kind == FAILURE_MISCOMPILE)
        ir_name_canonically(original);
    const char *module = original
                             ? subject_text((Subject){.ir = original}, filing->triage.rules.release, arena)
                             : queue_module(item);
    return (BugOrigin){"ubfuzz", run_line_prepend(filing->triage.optimizer, item->pipeline, module, arena),
                       filing->context->origin, item->seed, .case_number = item->number};
}

/* Of a batch, only the function that is miscompiled. It may have blocks that the worker had left out. */
static IrCases cases_of(const QueueItem *item, Arena *arena) {
    if (!item->is_of_batch)
        return cases_read_own(&item->module, READ_BATCH_ENTRIES, arena);
    ImportedModule imported = {0};
    if (item->function)
        cases_read(&item->module, (CaseRequest){.selection = READ_BATCH_ENTRIES}, &imported,
                   &(Error){.arena = arena});
    IrCases cases = {0};
    for (size_t i = 0; i < imported.functions.count; i++)
        if (imported.functions.items[i].exact &&
            strcmp(imported.functions.items[i].name, item->function) == 0)
            VEC_PUSH(arena, &cases, imported.functions.items[i].exact);
    return cases;
}

static Investigation plan_for(Filing *filing, BugOrigin origin) {
    if (!filing->installed.count)
        filing->installed = optimizers_installed(filing->lasting);
    return (Investigation){STAGE_FILE,
                           {clock_now() + (double)REDUCE_SECONDS,
                            .baseline = filing->baseline.optimizer ? &filing->baseline : NULL,
                            .limits_solver = true},
                           .extension_seconds = REDUCE_SECONDS,
                           .silenced = &filing->silenced,
                           .filed = &filing->filed,
                           .shipped = &filing->shipped,
                           .bugs = filing->context->bugs,
                           .origin = origin,
                           .installed = filing->installed,
                           .most_lifted = LIFT_BRIEFLY};
}

/* If the reason is that no code can be run any more, the campaign ends, and the item stays in the queue. */
static void keep_unconfirmed(const Filing *filing, const QueueItem *item, const char *why, Arena *arena) {
    Error error = {.arena = arena};
    if ((!item->pipeline->tool->writes_ir &&
         !execute_check_tools(filing->triage.optimizer, item->pipeline->llc, &error)) ||
        !unconfirmed_add(filing->context, item, why, &error))
        control_fail(filing->context->control, error.message);
}

static KnownBug *note_bug(const Filing *filing, const char *id, bool silenced, bool has_narrow_cure) {
    BugRecord record = *store_bug_with_id(silenced ? filing->silenced.bugs : filing->filed.bugs, id);
    record.identity.is_narrow = has_narrow_cure;
    int lock = file_lock_directory(filing->context->bugs);
    KnownBug *bug = known_add_bug(filing->context->known, &record, silenced);
    file_unlock(lock);
    return bug;
}

static void learn_form(Known *known, uint64_t key, const KnownBug *bug) {
    KnownForm *form = known_add_form(known, key);
    form->count += !form->count;
    known_set_bug(known, form, bug);
}

/* What became of an item. */
typedef struct {
    Conclusion conclusion;
    Bug bug;
    bool is_traced, is_explained, is_reduced;
} Outcome;

static void screen(Filing *filing, const Finding *finding, const KnownBug *likely, Outcome *outcome,
                   Error *error) {
    Experiment experiment;
    Investigation plan = plan_for(filing, outcome->bug.origin);
    outcome->is_traced =
        experiment_open(&experiment, &filing->triage, finding, &(Error){.arena = error->arena});
    experiment.spares_solver = true;
    Screening screening = {&experiment, .likely = likely ? likely->id : NULL};
    outcome->conclusion = outcome->is_traced
                              ? screen_failure(&filing->triage, &plan, screening, &outcome->bug, error)
                              : CONCLUSION_UNEXPLAINED;
}

static bool is_new(const Outcome *outcome) {
    return conclusion_is_complete(outcome->conclusion) || outcome->conclusion == CONCLUSION_COPIED;
}

static void credit(const Filing *filing, const QueueItem *item, const Outcome *outcome, Arena *arena) {
    const CampaignContext *context = filing->context;
    Figures *figures = context->figures;
    const Bug *bug = &outcome->bug;
    bool silenced = outcome->conclusion == CONCLUSION_SILENCED;
    figures->counts[COUNT_REDUCED] += outcome->is_reduced;
    figures->counts[COUNT_RECOGNISED] += !outcome->is_reduced && !silenced;
    figures->counts[COUNT_SILENCED] += silenced;
    figures->hits += !silenced;
    KnownBug *known =
        note_bug(filing, bug->id, silenced, !outcome->is_reduced || bug->cause.identity.is_narrow);
    if (is_new(outcome)) {
        schedule_credit_bug(context->schedule, item->plan,
                            outcome->is_reduced ? bug->finding.needs_undef == ANSWER_YES : item->has_undef);
        figures->bugs++;
    }
    if (!known)
        return;
    learn_form(context->known, item->form, known);
    if (outcome->is_reduced)
        learn_form(context->known, form_of(filing, &bug->finding, arena), known);
    known->is_untraced = !outcome->is_traced;
    known->hits_to_credit += !silenced && !is_new(outcome); /* a new bug is written with one */
    known->reductions += !outcome->is_explained && !is_new(outcome);
}

static Outcome not_found_again(const QueueItem *item, const Finding *finding, Error *error) {
    error->message = why_not_found_again(item, finding, error->arena);
    return (Outcome){.conclusion =
                         item->kind == FAILURE_HANG && opt_status_has_finished(finding->result.status)
                             ? CONCLUSION_ONLY_SLOW
                             : CONCLUSION_UNCONFIRMED};
}

/* Screening runs it again anyway, with a far shorter limit. */
static Finding assume_hang(const Triage *triage, const QueueItem *item, const IrCase *subject, Arena *arena) {
    return triage_judge(triage, (Subject){.ir = ir_copy(subject, arena)},
                        pipeline_for_release(item->pipeline, triage->rules.release, arena),
                        (OptResult){OPT_HUNG, "", .log = ""}, (JudgeOptions){.effort = EFFORT_QUICK}, arena);
}

static Outcome examine(Filing *filing, const QueueItem *item, FilingBudget budget, Error *error) {
    Arena *arena = error->arena;
    const CampaignContext *context = filing->context;
    double start = clock_now();
    IrCases cases = cases_of(item, arena);
    bool is_assumed = item->kind == FAILURE_HANG && cases.count && !budget.may_reduce;
    Finding finding = is_assumed ? assume_hang(&filing->triage, item, cases.items[0], arena)
                                 : find_in_item(filing, item, cases, arena);
    if (item->kind == FAILURE_HANG || !finding.kind)
        figures_charge(context->figures, PHASE_REDUCING_DUPLICATES, &start);
    if (!finding.kind)
        return not_found_again(item, &finding, error);
    BugOrigin origin = origin_of(filing, item, finding.subject.ir ? cases : (IrCases){0}, arena);
    Outcome outcome = {.bug = {.origin = origin}};
    screen(filing, &finding, known_bug_of(context->known, known_form(context->known, item->form)), &outcome,
           error);
    figures_charge(context->figures, is_new(&outcome) ? PHASE_REDUCING_NEW : PHASE_SCREENING, &start);
    outcome.is_explained =
        outcome.conclusion == CONCLUSION_KNOWN || outcome.conclusion == CONCLUSION_SILENCED;
    if (outcome.is_explained ? !budget.may_sample || !known_is_due(item->sighting)
                             : outcome.conclusion != CONCLUSION_UNEXPLAINED || !budget.may_reduce)
        return outcome;
    Investigation plan = plan_for(filing, origin);
    outcome.conclusion = investigate(&filing->triage, finding, &plan, &outcome.bug, error);
    outcome.is_reduced = true;
    outcome.is_traced |= outcome.bug.cause.identity.cures.count > 0;
    figures_charge(context->figures, is_new(&outcome) ? PHASE_REDUCING_NEW : PHASE_REDUCING_DUPLICATES,
                   &start);
    return outcome;
}

FilingResult filing_process(Filing *filing, const QueueItem *item, FilingBudget budget, Arena *arena) {
    const CampaignContext *context = filing->context;
    Error error = {.arena = arena};
    KnownBug *likely = known_bug_of(context->known, known_form(context->known, item->form));
    if (likely && likely->is_untraced &&
        !known_is_due(item->sighting)) { /* it came before its form had a bug */
        known_count_hit(likely, context->figures);
        return (FilingResult){0};
    }
    if (!catalog_refresh(&filing->filed, context->bugs, &error))
        control_fail(context->control, error.message);
    Outcome outcome = examine(filing, item, budget, &error);
    switch (outcome.conclusion) {
    case CONCLUSION_UNEXPLAINED:
        return (FilingResult){.must_wait = true};
    case CONCLUSION_NOT_WRITTEN:
        control_fail(context->control, error.message);
        break;
    case CONCLUSION_UNCONFIRMED:
        keep_unconfirmed(filing, item, error.message, arena);
        break;
    case CONCLUSION_ONLY_SLOW:
        context->figures->counts[COUNT_SLOW]++;
        break;
    case CONCLUSION_IN_BASELINE:
        context->figures->counts[COUNT_BASELINE_FAILURES]++;
        break;
    default:
        credit(filing, item, &outcome, arena);
    }
    return (FilingResult){.is_reduced = outcome.is_reduced || outcome.conclusion == CONCLUSION_ONLY_SLOW,
                          .is_new = is_new(&outcome)};
}
