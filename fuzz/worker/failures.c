/* One bug is hit hundreds of times. Each failure's cones are optimized, many failures' at once; the smallest
 * that fails, pruned, gives the form; and only a form that is new, or due for another look, goes into the
 * queue. */
#include "base/clock.h"
#include "fuzz/store/queue.h"
#include "fuzz/worker/worker.h"
#include "ir/edit.h"
#include "triage/cones.h"
#include "triage/undef.h"

/* Past this share of the time, only failures that must be new are looked at. */
static const double share_of_time = 0.03, seconds_of_grace = 1;

/* A form is reduced the 1st time that it is seen, the 4th, the 16th, and so on. */
enum { NEXT_LOOK = 4 };

void failures_keep(Worker *worker, const Finding *finding, BatchPlan plan, uint64_t number) {
    const CampaignContext *context = worker->context;
    JudgeOptions recheck = worker_options(worker_may_solve(worker) ? EFFORT_REFUTE : EFFORT_QUICK);
    recheck.hint = finding;
    if (finding->kind == FAILURE_MISCOMPILE) {
        FailureTraits traits = known_traits(finding->subject.ir, finding->pipeline, finding->kind,
                                            undef_is_in_finding(finding), &worker->case_arena);
        /* Those with undef have half of the share at most. */
        if (!figures_allow(context->figures, PHASE_RECOGNISING, share_of_time / (1 + traits.has_undef),
                           seconds_of_grace) &&
            known_resemblance(context->known, &traits)) {
            context->figures->counts[COUNT_DISCARDED]++;
            return;
        }
    }
    worker->first_failure = worker->failures.count ? worker->first_failure : clock_now();
    Finding kept = triage_keep(&worker->triage, finding, recheck, &worker->failure_arena);
    kept.kind = finding->kind; /* even if the solver's counterexample is not repeated */
    kept.judge = finding->judge;
    VEC_PUSH(&worker->failure_arena, &worker->failures,
             (Failure){kept, plan, number, finding->verdict.method == METHOD_SOLVE});
}

static bool is_due(uint64_t sighting) {
    while (sighting % NEXT_LOOK == 0)
        sighting /= NEXT_LOOK;
    return sighting == 1;
}

static void credit(Figures *figures, KnownBug *bug) {
    figures->counts[bug->silenced ? COUNT_SILENCED : COUNT_RECOGNISED]++;
    figures->hits += !bug->silenced;
    bug->hits_to_credit += !bug->silenced;
}

static void queue_or_count(Worker *worker, const Failure *failure, const Finding *smallest) {
    const CampaignContext *context = worker->context;
    Error error = {.arena = &worker->case_arena};
    bool with_undef = undef_is_in_finding(smallest);
    QueueItem item = {.pipeline = smallest->pipeline,
                      .seed = worker->context->campaign->seed,
                      .number = failure->number,
                      .plan = failure->plan,
                      .form = known_form_key(smallest, with_undef, worker->optimizer.version, error.arena),
                      .kind = smallest->kind,
                      .has_undef = with_undef,
                      .by_solver = failure->by_solver};
    KnownForm *form = known_form(context->known, item.form);
    item.sighting = form ? ++form->count : 1;
    KnownBug *bug = known_bug_of(context->known, form);
    FailureTraits traits =
        known_traits(smallest->subject.ir, item.pipeline, item.kind, item.has_undef, error.arena);
    uint64_t rank = known_rank(context->known, &traits, item.form, item.sighting);
    if (!is_due(item.sighting) || rank >= context->known->worst_queued_rank) {
        if (bug)
            credit(context->figures, bug);
        else
            context->figures->counts[form ? COUNT_RECOGNISED : COUNT_DISCARDED]++;
        return;
    }
    IrCase *both[] = {smallest->subject.ir, failure->finding.subject.ir};
    item.module = batch_print((IrCases){both, both[0] == both[1] ? 1 : 2, 0}, worker->triage.rules.release,
                              error.arena);
    if (!queue_add(worker->context, &item, &error))
        control_fail(context->control, error.message);
    context->figures->queued++;
    context->figures->queued_new += !rank;
    if (!form) /* only now, lest a worker that is killed leave a form that nobody will reduce */
        known_add_form(context->known, item.form)->count++;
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
    return strcmp(one->finding.pipeline, other->finding.pipeline) == 0 &&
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
    const char *pipeline = descents.items[0].smallest.pipeline;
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
static void deduplicate_some(Worker *worker) {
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

void failures_deduplicate(Worker *worker) {
    double start = clock_now();
    while (worker->failures.count)
        deduplicate_some(worker);
    memset(&worker->failures, 0, sizeof worker->failures);
    arena_reset(&worker->failure_arena);
    figures_charge(worker->context->figures, PHASE_RECOGNISING, &start);
}
