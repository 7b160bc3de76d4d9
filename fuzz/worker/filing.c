/* A failure is reduced only until it has a form that is known. One whose form was known from the start is
 * there to be looked at again, and is reduced to the end. */
#include "fuzz/worker/filing.h"

#include "base/clock.h"
#include "compiler/run/pipeline.h"
#include "ir/edit.h"

enum { REDUCE_SECONDS = 12, MOST_TURNS = 6 };

Filing filing_new(const CampaignContext *context, Oracle *oracle) {
    const Campaign *campaign = context->campaign;
    return (Filing){.context = context,
                    .triage = triage_new(campaign->optimizer, oracle, EFFORT_DECIDE),
                    .baseline = campaign->baseline ? triage_new(campaign->baseline, oracle, EFFORT_REFUTE)
                                                   : (Triage){0}};
}

static uint64_t key_of(const Filing *filing, const Finding *finding, Arena *arena) {
    return known_key(finding, finding->needs_undef == ANSWER_YES, filing->triage.optimizer, arena);
}

static bool is_still_unknown(void *state, const Finding *finding) {
    Filing *filing = state;
    Known *known = &filing->context->shared->known;
    Arena arena = {0};
    const KnownForm *form =
        filing->may_stop_early ? known_form(known, key_of(filing, finding, &arena)) : NULL;
    filing->recognised = known_bug_of(known, form);
    arena_free(&arena);
    return !filing->recognised;
}

/* The reducer goes by the clock. Where a busy machine has kept us waiting, it gets more turns. */
static Reduced reduce_patiently(Filing *filing, Finding finding, Arena *arena) {
    ReduceOptions options = {REDUCE_SECONDS, is_still_unknown, filing,
                             filing->baseline.optimizer ? &filing->baseline : NULL};
    double cpu_at_start = process_cpu_seconds();
    for (unsigned turn = 1;; turn++) {
        double start = clock_now();
        Reduced reduced = reduce_finding(&filing->triage, finding, options, arena);
        bool was_starved = finding.kind != FAILURE_HANG && clock_now() - start >= options.seconds &&
                           process_cpu_seconds() - cpu_at_start < options.seconds / 4;
        if (!was_starved || reduced.called_off || turn == MOST_TURNS)
            return reduced;
        finding = reduced.finding;
    }
}

/* False if it was recognised on the way, or is no bug to report. */
static bool reduce_item(Filing *filing, const QueueItem *item, IrCase *source, Bug *bug, Arena *arena) {
    Shared *shared = filing->context->shared;
    Optimizer *optimizer = filing->triage.optimizer;
    optimizer->hasty = true;
    const char *pipeline = pipeline_normalise(item->pipeline, optimizer->release, arena);
    Triage brief = filing->triage;
    brief.options.effort = EFFORT_REFUTE;
    Finding finding = triage_examine(&brief, source, pipeline, arena);
    if (!finding.kind)
        finding = triage_judge(&filing->triage, source, pipeline, finding.result, arena);
    Reduced reduced = finding.kind ? reduce_patiently(filing, finding, arena) : (Reduced){0};
    if (reduced.called_off)
        return false;
    /* A hang that is known need not be waited for again. */
    optimizer->hasty =
        finding.kind == FAILURE_HANG &&
        known_bug(&shared->known, bug_id(triage_signature(&reduced.finding, reduced.pass, arena), arena));
    if (!finding.kind || !bug_confirm(&filing->triage, &reduced, bug, arena)) {
        shared->counts[COUNT_UNCONFIRMED]++;
        return false;
    }
    Triage thorough = filing->baseline;
    thorough.options.effort = EFFORT_DECIDE;
    bool is_old = filing->baseline.optimizer && triage_fails_too(&thorough, &bug->finding, arena);
    shared->counts[is_old ? COUNT_BASELINE_FAILURES : COUNT_REDUCED]++;
    return !is_old;
}

static KnownBug *add_bug(Filing *filing, const QueueItem *item, Bug *bug, IrCase *original, Arena *arena) {
    const CampaignContext *context = filing->context;
    Error error = {.arena = arena};
    if (!filing->installed.count)
        filing->installed = optimizers_installed(&filing->lasting);
    /* A crash may depend on how memory is laid out, and so on names. */
    if (bug->finding.kind == FAILURE_MISCOMPILE)
        ir_name_canonically(original);
    bug->original = bug_case_file(bug->optimizer, item->pipeline, original, arena);
    bug->tool = "ubfuzz";
    bug->origin = context->origin;
    bug->from_seed = true;
    bug->seed = item->seed;
    bug->case_number = item->number;
    bug_try_releases(bug, filing->installed, filing->triage.oracle, arena);
    if (!corpus_add(context->bugs, bug, &error))
        shared_fail(context->shared, error.message);
    schedule_credit_bug(context, item->plan, item->by_solver, bug->finding.needs_undef == ANSWER_YES);
    BugRecord record = {bug->id, .kind = bug->finding.kind, .pass = bug->pass, .signature = bug->signature,
                        .needs_undef = bug->finding.needs_undef};
    KnownBug *known = known_add_bug(&context->shared->known, &record, false, arena);
    context->shared->bugs++;
    return known;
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

bool filing_process(Filing *filing, const QueueItem *item, Arena *arena) {
    Shared *shared = filing->context->shared;
    IrCases cases = queue_cases(&item->module, arena);
    const KnownForm *form = known_form(&shared->known, item->form);
    filing->may_stop_early = item->sighting <= 1 || !form || !form->bug;
    filing->recognised = NULL;
    Bug bug;
    bool is_reduced = cases.count && reduce_item(filing, item, ir_copy(cases.items[0], arena), &bug, arena);
    KnownBug *known = is_reduced ? known_bug(&shared->known, bug.id) : filing->recognised;
    bool is_new = is_reduced && !known;
    if (is_new)
        known = add_bug(filing, item, &bug, cases.items[cases.count - 1], arena);
    if (!known)
        return is_new;
    uint64_t waiting = learn_form(&shared->known, item->form, known);
    uint64_t hits = waiting ? waiting : 1;
    if (is_reduced)
        hits += learn_form(&shared->known, key_of(filing, &bug.finding, arena), known);
    known->reductions += !is_new;
    known->hits_to_credit += known->silenced ? 0 : hits - is_new; /* a new bug is written with one hit */
    shared->counts[COUNT_SILENCED] += known->silenced;
    shared->counts[COUNT_RECOGNISED] += !is_reduced && !known->silenced;
    shared->hits += !known->silenced;
    return is_new;
}
