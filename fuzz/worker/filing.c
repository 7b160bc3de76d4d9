/* A failure is reduced only until it has a form that is known. One whose form was known from the start is
 * there to be looked at again, and is reduced to the end. */
#include "fuzz/worker/filing.h"

#include "base/clock.h"
#include "compiler/cases.h"
#include "compiler/run/pipeline.h"
#include "compiler/run/run_line.h"
#include "ir/edit.h"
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

/* The item holds only the case, so its failure is found again. */
static Finding find_again(const Filing *filing, const QueueItem *item, IrCase *subject, Arena *arena) {
    const char *pipeline = pipeline_normalise(item->pipeline, filing->triage.rules.release, arena);
    Finding finding = triage_examine(&filing->triage, (Subject){.ir = subject}, pipeline,
                                     (JudgeOptions){EFFORT_REFUTE, .timeout = TIMEOUT_SHORT}, arena);
    return finding.kind ? finding
                        : triage_judge(&filing->triage, finding.subject, pipeline, finding.result,
                                       (JudgeOptions){.effort = EFFORT_DECIDE}, arena);
}

static BugOrigin origin_of(const Filing *filing, const QueueItem *item, IrCase *original, Arena *arena) {
    /* A crash may depend on how memory is laid out, and so on names. */
    if (item->kind == FAILURE_MISCOMPILE)
        ir_name_canonically(original);
    const char *module = subject_text((Subject){.ir = original}, filing->triage.rules.release, arena);
    return (BugOrigin){"ubfuzz", run_line_prepend(filing->triage.optimizer, item->pipeline, module, arena),
                       filing->context->origin, item->seed, item->number};
}

static Conclusion investigate_item(Filing *filing, const QueueItem *item, Bug *bug, Arena *arena) {
    IrCases cases = cases_read_own(&item->module, READ_BATCH_ENTRIES, arena);
    Finding finding =
        cases.count ? find_again(filing, item, ir_copy(cases.items[0], arena), arena) : (Finding){0};
    if (!finding.kind)
        return CONCLUSION_UNCONFIRMED;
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
                          .origin = origin_of(filing, item, cases.items[cases.count - 1], arena),
                          .installed = filing->installed};
    Error error = {.arena = arena};
    Conclusion conclusion = investigate(&filing->triage, finding, &plan, bug, &error);
    if (conclusion == CONCLUSION_NOT_WRITTEN)
        control_fail(filing->context->control, error.message);
    return conclusion;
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
    Conclusion conclusion = investigate_item(filing, item, &bug, arena);
    bool is_new = conclusion == CONCLUSION_COMPLETE;
    bool is_reduced = is_new || conclusion == CONCLUSION_KNOWN || conclusion == CONCLUSION_SILENCED;
    context->figures->counts[COUNT_REDUCED] += is_reduced;
    context->figures->counts[COUNT_UNCONFIRMED] += conclusion == CONCLUSION_UNCONFIRMED;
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
