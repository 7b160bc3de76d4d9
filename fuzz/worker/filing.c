/* A failure is reduced only until it has a form that is known. One whose form was known from the start is
 * there to be looked at again, and is reduced to the end. */
#include "fuzz/worker/filing.h"

#include "base/clock.h"
#include "compiler/cases.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/run_line.h"
#include "compiler/setup/settle.h"
#include "fuzz/store/unconfirmed.h"
#include "ir/edit.h"
#include "oracle/native/execute.h"
#include "workflow/investigate.h"

enum { REDUCE_SECONDS = 12 };

Filing filing_new(const CampaignContext *context, Oracle *oracle, Tracer *tracer, Arena *lasting) {
    const Campaign *campaign = context->campaign;
    Filing filing = {.context = context,
                     .triage = triage_new(campaign->optimizer, oracle),
                     .baseline = campaign->baseline ? triage_new(campaign->baseline, oracle) : (Triage){0},
                     .silenced = {campaign->known, .is_thorough = true, .arena = lasting},
                     .filed = {.trusts_causes = true, .is_thorough = true, .arena = lasting},
                     .shipped = catalog_of_shipped_corpus(lasting),
                     .lasting = lasting};
    Error error = {.arena = lasting};
    filing.triage.tracer = tracer;
    if (!store_read(context->bugs, &filing.filed.bugs, &error))
        control_fail(context->control, error.message);
    return filing;
}

static uint64_t form_of(const Filing *filing, const Finding *finding, Arena *arena) {
    return known_form_key(finding, finding->needs_undef == ANSWER_YES, filing->triage.optimizer->version,
                          arena);
}

static bool is_still_unknown(void *state, const Finding *finding) {
    Filing *filing = state;
    Known *known = filing->context->known;
    Arena arena = {0};
    const KnownForm *form = filing->may_stop_early && finding->subject.ir
                                ? known_form(known, form_of(filing, finding, &arena))
                                : NULL;
    filing->recognised = known_bug_of(known, form);
    arena_free(&arena);
    return !filing->recognised;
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

static Conclusion investigate_item(Filing *filing, const QueueItem *item, Bug *bug, Error *error) {
    Arena *arena = error->arena;
    IrCases cases = cases_of(item, arena);
    Finding finding = find_in_item(filing, item, cases, arena);
    if (!finding.kind) {
        error->message = why_not_found_again(item, &finding, arena);
        return item->kind == FAILURE_HANG && finding.result.status == OPT_DONE ? CONCLUSION_ONLY_SLOW
                                                                               : CONCLUSION_UNCONFIRMED;
    }
    if (!filing->installed.count)
        filing->installed = optimizers_installed(filing->lasting);
    Investigation plan = {STAGE_FILE,
                          {clock_now() + (double)REDUCE_SECONDS,
                           .baseline = filing->baseline.optimizer ? &filing->baseline : NULL,
                           .limits_solver = true, .progress = is_still_unknown, .state = filing},
                          .extension_seconds = REDUCE_SECONDS,
                          .silenced = &filing->silenced,
                          .filed = &filing->filed,
                          .shipped = &filing->shipped,
                          .bugs = filing->context->bugs,
                          .origin = origin_of(filing, item, finding.subject.ir ? cases : (IrCases){0}, arena),
                          .installed = filing->installed};
    return investigate(&filing->triage, finding, &plan, bug, error);
}

/* If the reason is that no code can be run any more, the campaign ends, and the item stays in the queue. */
static void keep_unconfirmed(const Filing *filing, const QueueItem *item, const char *why, Arena *arena) {
    Error error = {.arena = arena};
    if ((!item->pipeline->tool->writes_ir &&
         !execute_check_tools(filing->triage.optimizer, item->pipeline->llc, &error)) ||
        !unconfirmed_add(filing->context, item, why, &error))
        control_fail(filing->context->control, error.message);
}

static KnownBug *note_bug(const CampaignContext *context, const Bug *bug, bool silenced) {
    BugRecord record = {bug->id,
                        .kind = bug->finding.kind,
                        .pass = bug->pass,
                        .signature_pass = bug->cause.signature.pass,
                        .operations = bug->cause.signature.before,
                        .needs_undef = bug->finding.needs_undef};
    return known_add_bug(context->known, &record, silenced);
}

/* Returns how many failures of the form came while it had no bug to count them for. */
static uint64_t learn_form(Known *known, uint64_t key, const KnownBug *bug) {
    KnownForm *form = known_add_form(known, key);
    if (form->bug)
        return 0;
    uint64_t waiting = form->count;
    form->count += !waiting;
    known_set_bug(known, form, bug);
    return waiting;
}

/* `more_hits` are those of another form that has just been learnt. */
static void credit(const Filing *filing, const QueueItem *item, KnownBug *bug, uint64_t more_hits,
                   bool is_new) {
    Figures *figures = filing->context->figures;
    uint64_t waiting = learn_form(filing->context->known, item->form, bug);
    /* A new bug is written with one hit. */
    bug->hits_to_credit += bug->silenced ? 0 : (waiting ? waiting : 1) + more_hits - is_new;
    figures->counts[COUNT_SILENCED] += bug->silenced;
    figures->hits += !bug->silenced;
}

bool filing_process(Filing *filing, const QueueItem *item, Arena *arena) {
    const CampaignContext *context = filing->context;
    const KnownForm *form = known_form(context->known, item->form);
    filing->may_stop_early = item->sighting <= 1 || !form || !form->bug;
    filing->recognised = NULL;
    Bug bug;
    Error error = {.arena = arena};
    Conclusion conclusion = investigate_item(filing, item, &bug, &error);
    if (conclusion == CONCLUSION_NOT_WRITTEN)
        control_fail(context->control, error.message);
    if (conclusion == CONCLUSION_UNCONFIRMED)
        keep_unconfirmed(filing, item, error.message, arena);
    bool is_new = conclusion == CONCLUSION_COMPLETE;
    bool is_reduced = is_new || conclusion == CONCLUSION_KNOWN || conclusion == CONCLUSION_SILENCED;
    context->figures->counts[COUNT_REDUCED] += is_reduced;
    context->figures->counts[COUNT_SLOW] += conclusion == CONCLUSION_ONLY_SLOW;
    context->figures->counts[COUNT_BASELINE_FAILURES] += conclusion == CONCLUSION_IN_BASELINE;
    KnownBug *known =
        is_reduced ? note_bug(context, &bug, conclusion == CONCLUSION_SILENCED) : filing->recognised;
    if (is_new) {
        schedule_credit_bug(context->schedule, item->plan, item->by_solver,
                            bug.finding.needs_undef == ANSWER_YES);
        context->figures->bugs++;
    }
    if (!known)
        return is_new;
    uint64_t form_when_reduced = is_reduced ? form_of(filing, &bug.finding, arena) : item->form;
    credit(filing, item, known,
           form_when_reduced == item->form ? 0 : learn_form(context->known, form_when_reduced, known),
           is_new);
    known->reductions += !is_new;
    context->figures->counts[COUNT_RECOGNISED] += !is_reduced && !known->silenced;
    return is_new;
}
