/* One bug is hit hundreds of times. Each failure's cones are optimized, many failures' at once; the smallest
 * that fails, pruned, gives the form; and the failure goes into the queue, to be screened by the cures of the
 * known bugs. If failures come faster than they are screened, only a sample of each form does. */
#include "base/clock.h"
#include "fuzz/store/queue.h"
#include "fuzz/worker/worker.h"
#include "ir/edit.h"
#include "triage/cones.h"
#include "triage/undef.h"

/* All but its module. */
static QueueItem item_of(const Worker *worker, const Failure *failure, const Finding *finding, Arena *arena) {
    bool with_undef = finding->subject.ir && undef_is_in_finding(finding);
    return (QueueItem){.pipeline = finding->pipeline,
                       .seed = worker->context->campaign->seed,
                       .number = failure->number,
                       .plan = failure->plan,
                       .form = known_form_key(finding, with_undef, worker->optimizer.version, arena),
                       .sighting = 1,
                       .kind = finding->kind,
                       .detail = finding->result.detail,
                       .has_undef = with_undef};
}

static void hold(Worker *worker, const Failure *failure) {
    Error error = {.arena = &worker->case_arena};
    IrCase *subject = failure->finding.subject.ir;
    QueueItem item = item_of(worker, failure, &failure->finding, error.arena);
    item.module = batch_print((IrCases){&subject, 1, 1}, worker->triage.rules.release, error.arena);
    if (!queue_hold(worker->context, &item, &error))
        control_fail(worker->context->control, error.message);
}

void failures_keep(Worker *worker, const Finding *finding, Batch *batch, size_t index) {
    const CampaignContext *context = worker->context;
    JudgeOptions recheck = worker_options(worker_may_solve(worker) ? EFFORT_REFUTE : EFFORT_QUICK);
    recheck.hint = finding;
    if (finding->kind == FAILURE_MISCOMPILE) {
        FailureTraits traits = known_traits(finding->subject.ir, finding->pipeline, finding->kind,
                                            undef_is_in_finding(finding), &worker->case_arena);
        if (!budget_allows(context->budget, traits.has_undef ? EXPENSE_FORMS_WITH_UNDEF : EXPENSE_FORMS, 0) &&
            known_resembles_any(context->known, &traits)) {
            context->figures->counts[COUNT_DISCARDED]++;
            return;
        }
    }
    worker->first_failure = worker->failures.count ? worker->first_failure : clock_now();
    Finding kept = triage_keep(&worker->triage, finding, recheck, &worker->failure_arena);
    kept.kind = finding->kind; /* even if the solver's counterexample is not repeated */
    kept.judge = finding->judge;
    if (!batch->kept_module)
        batch->kept_module = arena_string(&worker->failure_arena, text_string(&batch->module));
    Failure failure = {kept, batch->plan, worker_case_number(worker, batch->first + index),
                       batch->kept_module, batch_entry_name(batch->cases, index, &worker->failure_arena)};
    VEC_PUSH(&worker->failure_arena, &worker->failures, failure);
    hold(worker, &failure);
}

/* Notes that the item's form was seen. If the item is not to be queued, this counts it, and is false. */
static bool is_worth_queueing(const CampaignContext *context, QueueItem *item, const FailureTraits *traits) {
    KnownForm *form = known_form(context->known, item->form);
    item->sighting = form ? ++form->count : 1;
    KnownBug *bug = known_bug_of(context->known, form);
    uint64_t rank = known_rank(context->known, traits, item->form, item->sighting);
    bool is_untraced = bug && bug->is_untraced;
    if ((!is_untraced && context->figures->unscreened < QUEUE_UNSCREENED) ||
        (known_is_due(item->sighting) && rank < context->known->worst_queued_rank))
        return true;
    if (is_untraced)
        known_count_hit(bug, context->figures);
    else
        figures_count_dropped(context->figures);
    return false;
}

static void enqueue(const CampaignContext *context, const QueueItem *item, Arena *arena) {
    Error error = {.arena = arena};
    if (!queue_add(context, item, &error))
        control_fail(context->control, error.message);
    context->figures->queued++;
    context->figures->unscreened++;
    /* Only now, lest a worker that is killed leave a form that nobody will reduce. */
    if (!known_form(context->known, item->form))
        known_add_form(context->known, item->form)->count++;
}

/* A crash was traced to its case by running that alone, but a miscompilation has only been seen in batches.
 */
static bool fails_alone(Worker *worker, const Finding *finding) {
    JudgeOptions options = worker_options(EFFORT_REFUTE);
    options.hint = finding;
    if (finding->kind != FAILURE_MISCOMPILE || !worker_may_solve(worker))
        return true;
    Finding alone = triage_examine(&worker->triage, subject_copy(finding->subject, &worker->case_arena),
                                   finding->pipeline, options, &worker->case_arena);
    if (alone.kind || !alone.result.target)
        return alone.kind;
    /* The same output is as wrong as it was, even if only the solver can tell. */
    IrCase *before = ir_copy(finding->result.target, &worker->case_arena);
    ir_entry(before)->name = ir_entry(alone.result.target)->name;
    ir_tidy(before, IR_KEEP_UNUSED);
    ir_tidy(alone.result.target, IR_KEEP_UNUSED);
    return ir_equal(before, alone.result.target);
}

static void queue_or_count(Worker *worker, const Failure *failure, const Finding *smallest) {
    Arena *arena = &worker->case_arena;
    QueueItem item = item_of(worker, failure, smallest, arena);
    FailureTraits traits =
        known_traits(smallest->subject.ir, item.pipeline, item.kind, item.has_undef, arena);
    if (!is_worth_queueing(worker->context, &item, &traits))
        return;
    IrCase *both[] = {smallest->subject.ir, failure->finding.subject.ir};
    item.is_of_batch =
        !fails_alone(worker, smallest) && (both[0] == both[1] || !fails_alone(worker, &failure->finding));
    item.function = item.is_of_batch ? failure->name : NULL;
    item.module = item.is_of_batch ? text_view(failure->module)
                                   : batch_print((IrCases){both, both[0] == both[1] ? 1 : 2, 0},
                                                 worker->triage.rules.release, arena);
    enqueue(worker->context, &item, arena);
}

void failures_queue_batch(Worker *worker, const Batch *batch) {
    Arena *arena = &worker->batch_arena;
    Finding finding = triage_judge(&worker->triage, (Subject){.module = batch->joint.module},
                                   batch_pipeline(batch->pipeline, arena), batch->joint.result,
                                   worker_options(EFFORT_QUICK), arena);
    Failure failure = {finding, batch->plan, .number = worker_case_number(worker, batch->first)};
    QueueItem item = item_of(worker, &failure, &finding, arena);
    item.is_of_batch = true;
    item.module = text_view(batch->joint.module);
    FailureTraits traits = known_traits(NULL, item.pipeline, item.kind, false, arena);
    worker->context->figures->counts[COUNT_BATCH_FAILURES]++;
    if (is_worth_queueing(worker->context, &item, &traits))
        enqueue(worker->context, &item, arena);
}

static bool is_better_cone(const Finding *cone, const Finding *best) {
    return cone->kind == FAILURE_MISCOMPILE && (undef_is_in_finding(best) || !undef_is_in_finding(cone));
}

static Finding smallest_failing(Worker *worker, const Finding *whole, IrCases cones,
                                const OptResult *results) {
    enum { LARGEST_CONE = 12 };
    JudgeOptions options = worker_options(EFFORT_QUICK);
    options.settles_suspicions = undef_is_in_finding(whole) && worker_may_solve(worker);
    for (size_t size = 2; size <= LARGEST_CONE && size < ir_instruction_count(whole->subject.ir); size++) {
        for (size_t i = 0; i < cones.count; i++) {
            if (ir_instruction_count(cones.items[i]) != size || results[i].status != OPT_DONE)
                continue;
            if (results[i].target)
                ir_tidy(results[i].target, IR_KEEP_UNUSED);
            Finding cone = triage_judge(&worker->triage, (Subject){.ir = cones.items[i]}, whole->pipeline,
                                        results[i], options, &worker->case_arena);
            if (is_better_cone(&cone, whole) &&
                !(worker->context->campaign->baseline &&
                  triage_fails_too(&worker->baseline, &cone, worker_options(EFFORT_REFUTE),
                                   &worker->case_arena)))
                return cone;
        }
    }
    return *whole;
}

static bool go_together(const Failure *one, const Failure *other) {
    return pipeline_equal(one->finding.pipeline, other->finding.pipeline) &&
           batch_can_share(one->finding.subject.ir, other->finding.subject.ir);
}

/* The search for the smallest part of one failure. */
typedef struct {
    const Failure *failure;
    Finding smallest;
    IrCases parts; /* to be tried next */
} Descent;

typedef VEC(Descent) Descents;

static bool is_explained(Worker *worker, const Finding *finding) {
    const KnownForm *form =
        known_form(worker->context->known, known_form_key(finding, undef_is_in_finding(finding),
                                                          worker->optimizer.version, &worker->case_arena));
    return form && form->bug;
}

/* Tries the parts of all of them in one module. False if none has any. */
static bool descend(Worker *worker, Descents descents, bool is_first) {
    Arena *arena = &worker->failure_arena;
    IrCases all = {0};
    for (size_t i = 0; i < descents.count; i++)
        for (size_t k = 0; k < descents.items[i].parts.count; k++)
            VEC_PUSH(arena, &all, descents.items[i].parts.items[k]);
    if (!all.count)
        return false;
    const Pipeline *pipeline = descents.items[0].smallest.pipeline;
    OptResult *results = batch_optimize(&worker->optimizer, pipeline, all, TIMEOUT_SHORT, arena);
    triage_execute(&worker->triage, pipeline, all, results, 1, arena);
    for (Descent *descent = descents.items; descent < descents.items + descents.count; descent++) {
        const IrCase *before = descent->smallest.subject.ir;
        if (!descent->parts.count)
            continue;
        descent->smallest = smallest_failing(worker, &descent->smallest, descent->parts, results);
        results += descent->parts.count;
        bool goes_on =
            (is_first || descent->smallest.subject.ir != before) && !is_explained(worker, &descent->smallest);
        descent->parts = goes_on ? triage_prunings(descent->smallest.subject.ir, arena) : (IrCases){0};
    }
    return true;
}

/* Finds the forms of the first failure and of those that can share a module with it, and leaves the rest. */
static void queue_some(Worker *worker) {
    enum { MOST_STEPS = 5 };
    Arena *arena = &worker->failure_arena;
    Failure *failures = ARENA_COPY(arena, Failure, worker->failures.items, worker->failures.count);
    Descents descents = {0};
    size_t left = 0;
    for (const Failure *failure = failures; failure < failures + worker->failures.count; failure++) {
        if (!go_together(failures, failure))
            worker->failures.items[left++] = *failure;
        else
            VEC_PUSH(arena, &descents,
                     (Descent){failure, failure->finding,
                               failure->finding.kind == FAILURE_MISCOMPILE
                                   ? triage_cones(failure->finding.subject.ir, arena)
                                   : (IrCases){0}});
    }
    worker->failures.count = left;
    for (unsigned step = 0; step < MOST_STEPS; step++)
        if (!descend(worker, descents, step == 0))
            break;
    for (size_t i = 0; i < descents.count; i++)
        queue_or_count(worker, descents.items[i].failure, &descents.items[i].smallest);
    arena_reset(&worker->case_arena);
}

void failures_queue_kept(Worker *worker) {
    double start = clock_now();
    worker->context->slot->activity = ACTIVITY_RECOGNISING;
    while (worker->failures.count)
        queue_some(worker);
    queue_release(worker->context, &worker->failure_arena);
    memset(&worker->failures, 0, sizeof worker->failures);
    arena_reset(&worker->failure_arena);
    figures_charge(worker->context->figures, PHASE_RECOGNISING, &start);
}
