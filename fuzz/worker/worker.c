/* The process of a worker. It makes a batch, has LLVM compile it, has each case checked, and learns from
 * what ran, until the campaign stops. */
#include "fuzz/worker/worker.h"

#include "base/clock.h"
#include "base/usage.h"
#include "compiler/cases.h"
#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/watchdog.h"
#include "fuzz/store/queue.h"
#include "oracle/native/execute.h"

#include <math.h>
#include <unistd.h>

/* After so long a worker counts as hung: in the loaded LLVM, and anywhere else. The triage worker gives a
 * hang its full time. */
static const double seconds_in_llvm = 1, seconds_per_megabyte = 10, seconds_elsewhere = 120;

enum { MEGABYTES_OF_GROWTH = 250 };
/* Finding each case that crashes takes several runs, and a broken patch may crash on hundreds. */
enum { FAILURES_OF_A_BATCH = 3 };
/* A child's time is counted only when it ends. */
enum { BATCHES_OF_A_CHILD = 256 };

static void allow(const Worker *worker, double seconds) {
    worker->context->slot->deadline = clock_now() + seconds;
}

/* The watchdog sees a case that is stuck, and the supervisor a batch that is. A program has limits of its
 * own. */
static void watch_over(Worker *worker, const Optimizer *optimizer, const Batch *batch, size_t bytes) {
    enum { LARGEST_TO_AVERAGE = 4 };
    bool runs_here = optimizer_runs_here(optimizer, batch->pipeline);
    if (runs_here)
        watchdog_start(2 * optimizer_seconds_for_a_case(batch->pipeline,
                                                        LARGEST_TO_AVERAGE * bytes / batch->cases.count));
    allow(worker, runs_here ? seconds_in_llvm + (seconds_per_megabyte * batch->pipeline->tool->slowness *
                                                 (double)bytes / 1e6)
                            : INFINITY);
}

static void optimize(Worker *worker, Batch *batch, double *start) {
    Optimizer *optimizer = batch_is_large(batch) ? &worker->in_child : worker->triage.optimizer;
    WorkerSlot *slot = worker->context->slot;
    const Pipeline *pipeline = batch->pipeline;
    Text module = batch_print(batch->cases, optimizer->release, &worker->batch_arena);
    size_t skipped = strlen(pipeline->text) + 1;
    batch->module = module;
    if (skipped + module.length < sizeof slot->batch) {
        slot->batch_length = 0;
        memcpy(slot->batch, pipeline->text, skipped);
        memcpy(slot->batch + skipped, text_string(&module), module.length + 1);
        slot->batch_plan = batch->plan;
        slot->batch_first = batch->first;
        slot->batch_start = *start;
        slot->batch_length = module.length;
    }
    figures_charge(worker->context->figures, PHASE_GENERATING, start);
    watch_over(worker, optimizer, batch, module.length);
    optimizer->seconds_in_llvm = 0;
    slot->activity = ACTIVITY_LLVM;
    batch->results = batch_optimize_printed(optimizer, pipeline, batch->cases, &module, TIMEOUT_SHORT,
                                            FAILURES_OF_A_BATCH, &batch->joint, &worker->batch_arena);
    Optimizer *baseline = worker->baseline.optimizer;
    if (baseline) {
        allow(worker, INFINITY);
        baseline->seconds_in_llvm = 0;
        batch->baseline_results =
            batch_optimize(baseline, pipeline_for_release(pipeline, baseline->release, &worker->batch_arena),
                           batch->cases, TIMEOUT_SHORT, &worker->batch_arena);
    }
    double in_llvm = optimizer->seconds_in_llvm + (baseline ? baseline->seconds_in_llvm : 0);
    worker->context->figures->microseconds[PHASE_LLVM] += (uint64_t)(1e6 * in_llvm);
    *start += in_llvm;
    allow(worker, seconds_elsewhere);
    slot->activity = ACTIVITY_CHECKING;
    if (!batch_is_large(batch))
        triage_execute(&worker->triage, pipeline, batch->cases, batch->results, 1, &worker->batch_arena);
}

/* A seed may hold what this `opt` does not read. But if it takes nothing at all, the campaign can find
 * nothing. */
static void require_acceptance(const Worker *worker, const Batch *batch) {
    for (size_t i = 0; i < batch->cases.count; i++)
        if (batch->results[i].status != OPT_REJECTED || batch->mutants)
            return;
    Arena arena = {0};
    control_fail(worker->context->control,
                 string_format(&arena, "%s did not accept a generated function: %s",
                               optimizer_tested_program(worker->triage.optimizer), batch->results[0].detail));
}

/* If none of a batch's code ran, the linker or the emulator may have gone. */
static void require_tools(Worker *worker, const Batch *batch) {
    Error error = {.arena = &worker->batch_arena};
    for (size_t i = 0; i < batch->cases.count; i++)
        if (execution_has_run(batch->results[i].execution))
            return;
    if (!batch->pipeline->tool->writes_ir && !batch_is_large(batch) &&
        !execute_check_tools(&worker->optimizer, batch->pipeline->llc, &error))
        control_fail(worker->context->control, error.message);
}

/* LLVM crashed on the batch in the last worker. If that is not repeated, the real program gets a try. */
static void recall_crash(Worker *worker, Batch *batch) {
    WorkerSlot *slot = worker->context->slot;
    bool is_repeated = batch->joint.module;
    for (size_t i = 0; i < batch->cases.count; i++)
        is_repeated |= opt_status_is_failure(batch->results[i].status);
    if (slot->crash_signal && !is_repeated)
        batch->joint =
            (JointFailure){text_string(&batch->module),
                           opt_failure(&(ProcessResult){PROCESS_SIGNALLED, .code = slot->crash_signal},
                                       &worker->batch_arena)};
    slot->crash_signal = 0;
}

/* Finding their forms takes a run of the optimizer, so where that means starting one, failures are saved
 * up. */
static bool is_time_to_queue_failures(const Worker *worker) {
    enum { ENOUGH = 48 };
    double waited = clock_now() - worker->first_failure;
    double patience =
        0.5 + fmin(worker->context->slot->cpu_seconds / 20, 10); /* it grows with the campaign */
    return worker->failures.count &&
           ((worker->optimizer.mode != OPT_AS_PROGRAM && !worker->optimizer.config.llc) ||
            worker->failures.count >= ENOUGH || waited > patience);
}

static void run_batch(Worker *worker, Batch *batch, double start) {
    const CampaignContext *context = worker->context;
    double began = start;
    optimize(worker, batch, &start);
    require_acceptance(worker, batch);
    require_tools(worker, batch);
    recall_crash(worker, batch);
    if (batch->joint.module)
        failures_queue_batch(worker, batch);
    context->figures->counts[COUNT_MUTANTS] += batch->mutants;
    context->figures->counts[COUNT_GUIDED] += batch->plan.kind == FROM_CORPUS ? batch->mutants : 0;
    for (size_t i = 0; i < batch->cases.count; i++, arena_reset(&worker->case_arena)) {
        Count outcome = checking_judge_case(worker, batch, i, &start);
        if (i < context->slot->cases_counted)
            continue;
        context->slot->cases_counted = i + 1;
        context->figures->counts[COUNT_FUNCTIONS] += outcome != COUNT_SKIPPED;
        context->figures->counts[outcome]++;
    }
    figures_charge(context->figures, PHASE_CHECKING, &start);
    schedule_charge(worker->context->schedule, batch->plan, start - began);
    context->slot->activity = ACTIVITY_COVERAGE;
    if (!context->slot->batch_is_redone && !batch_is_large(batch))
        feedback_learn(worker, batch);
    figures_charge(context->figures, PHASE_COVERAGE, &start);
    if (worker->context->guided && !batch_is_large(batch))
        batch_keep_outputs(worker, batch);
    if (is_time_to_queue_failures(worker))
        failures_queue_kept(worker);
    if (worker->in_child.helper.child && ++worker->batches_with_child % BATCHES_OF_A_CHILD == 0)
        optimizer_close(&worker->in_child);
    worker->context->slot->batch_length = 0;
    worker->context->slot->cpu_seconds = usage_own_cpu_seconds();
    arena_reset(&worker->batch_arena);
}

/* The batch that the last worker in this slot died on. LLVM now runs in a child, and the batch is split down
 * to the guilty case. */
static void redo_batch(Worker *worker) {
    WorkerSlot *slot = worker->context->slot;
    Text module = text_view(slot_module(slot));
    Batch batch = {slot->batch_plan, pipeline_parse(slot->batch, &worker->batch_arena), slot->batch_first,
                   .cases = cases_read_own(&module, READ_BATCH_ENTRIES, &worker->batch_arena)};
    batch.is_excluded = ARENA_NEW(&worker->batch_arena, bool, batch.cases.count);
    batch.has_unreachable_code = true; /* for all that we know */
    slot->batch_is_redone = true;
    schedule_charge(worker->context->schedule, batch.plan, clock_now() - slot->batch_start);
    if (batch.cases.count)
        run_batch(worker, &batch, clock_now());
    failures_queue_kept(worker);
    optimizer_close(worker->triage.optimizer);
    slot->batch_length = 0;
    slot->batch_is_redone = false;
}

/* So that -j counts processors, a worker rests while its triage worker is at work. */
static void make_way_for_triage(const Worker *worker) {
    allow(worker, INFINITY);
    while (worker->context->triage_slots[worker->context->number].is_busy &&
           !worker->context->control->stopping)
        clock_sleep(0.005);
    allow(worker, seconds_elsewhere);
}

static void replay_corpus(Worker *worker) {
    for (bool more = true; more && !worker->context->control->stopping; arena_reset(&worker->batch_arena)) {
        double start = clock_now();
        allow(worker, seconds_elsewhere / 10);
        worker->context->slot->activity = ACTIVITY_COVERAGE;
        more = feedback_replay(worker);
        figures_charge(worker->context->figures, PHASE_COVERAGE, &start);
    }
}

static void run_batches(Worker *worker) {
    const CampaignContext *context = worker->context;
    /* However short the run is, it checks one batch. */
    for (make_way_for_triage(worker);
         !context->control->stopping || !context->figures->counts[COUNT_FUNCTIONS];
         make_way_for_triage(worker)) {
        double start = clock_now();
        context->slot->activity = ACTIVITY_GENERATING;
        Batch batch = batch_make(worker);
        if (!batch.cases.count)
            break;
        run_batch(worker, &batch, start);
        batch_settle_numbers(context);
    }
}

void worker_main(const CampaignContext *context) {
    const Campaign *campaign = context->campaign;
    Arena arena = {0};
    Oracle oracle = {0};
    Worker worker = {context,
                     *campaign->optimizer,
                     *campaign->optimizer,
                     .grammar = gen_grammar(&arena),
                     .recent_mutants = ARENA_NEW(&arena, uint64_t, RECENT_MUTANTS),
                     .batch_only_hits = ARENA_NEW(&arena, uint8_t, COVERAGE_MAX_BLOCKS)};
    worker.triage = triage_new(&worker.optimizer, &oracle);
    if (campaign->baseline)
        worker.baseline = triage_new(campaign->baseline, &oracle);
    if (context->slot->batch_length)
        redo_batch(&worker);
    batch_settle_numbers(context);
    worker.optimizer = optimizer_in_process(campaign->optimizer);

    if (context->coverage)
        coverage_start(context->coverage);
    context->slot->most_megabytes = usage_megabytes(getpid()) + MEGABYTES_OF_GROWTH;
    replay_corpus(&worker);
    if (context->guided)
        corpus_teach_grammar(&worker);
    run_batches(&worker);
    failures_queue_kept(&worker);
    optimizer_close(&worker.in_child);
    context->slot->cpu_seconds = usage_own_cpu_seconds();
    _exit(0);
}
