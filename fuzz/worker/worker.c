/* A worker: batch after batch. */
#include "fuzz/worker/worker.h"

#include "base/clock.h"
#include "compiler/run/pipeline.h"
#include "fuzz/store/queue.h"
#include "ir/edit.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

/* Starting an `opt` costs as much as optimizing a few hundred functions. */
enum { LINKED_BATCH = 256, EXTERNAL_BATCH = 1536 };

/* After so long a worker counts as hung: in the linked LLVM, and anywhere else. The triage worker gives a
 * hang its full time. */
static const double seconds_in_llvm = 1, seconds_per_megabyte = 10, seconds_elsewhere = 120;
static const double seconds_for_the_solver = 0.05;

enum { MEGABYTES_OF_GROWTH = 300 };

static void allow(const Worker *worker, double seconds) {
    worker->context->slot->deadline = clock_now() + seconds;
}

static void optimize(Worker *worker, Batch *batch, double *start) {
    Optimizer *optimizer = worker->triage.optimizer;
    WorkerSlot *slot = worker->context->slot;
    const char *pipeline = worker_workload(worker, batch->plan.workload)->pipeline;
    Text module = opt_print_batch(batch->cases, optimizer->release, &worker->batch_arena);
    if (module.length < sizeof slot->batch) {
        slot->batch_length = 0;
        memcpy(slot->batch, text_string(&module), module.length + 1);
        slot->batch_plan = batch->plan;
        slot->batch_first = batch->first;
        slot->batch_length = module.length;
    }
    shared_charge(worker->shared, PHASE_GENERATING, start);
    allow(worker, optimizer->direct && !optimizer->external
                      ? seconds_in_llvm + (seconds_per_megabyte * (double)module.length / 1e6)
                      : INFINITY);
    optimizer->seconds_in_llvm = 0;
    batch->results = optimizer_run_batch(optimizer, pipeline, batch->cases, &module, &worker->batch_arena);
    Optimizer *baseline = worker->baseline.optimizer;
    if (baseline) {
        allow(worker, INFINITY);
        baseline->seconds_in_llvm = 0;
        batch->baseline_results = optimizer_run_cases(
            baseline, pipeline_normalise(pipeline, baseline->release, &worker->batch_arena), batch->cases,
            &worker->batch_arena);
    }
    double in_llvm = optimizer->seconds_in_llvm + (baseline ? baseline->seconds_in_llvm : 0);
    worker->shared->microseconds[PHASE_LLVM] += (uint64_t)(1e6 * in_llvm);
    *start += in_llvm;
    allow(worker, seconds_elsewhere);
}

/* While the solver has time to spare, it settles the evaluator's suspicions, and tries some of the other
 * cases. */
static void consult_solver(Worker *worker, Finding *finding, bool is_sample, double *start) {
    Shared *shared = worker->shared;
    double share = schedule_solver_share(shared);
    if ((!finding->verdict.suspicious && !is_sample) ||
        !shared_allows(shared, PHASE_SOLVING, finding->verdict.suspicious ? share : share / 2, 0))
        return;
    shared_charge(shared, PHASE_CHECKING, start);
    Triage triage = worker->triage;
    triage.options.effort = finding->verdict.suspicious ? EFFORT_REFUTE : EFFORT_DECIDE;
    triage.options.no_undef_inputs = !finding->verdict.suspicious;
    *finding =
        triage_judge(&triage, finding->source, finding->pipeline, finding->result, &worker->case_arena);
    shared->counts[COUNT_SOLVER_FAILURES] += finding->kind != FAILURE_NONE;
    shared_charge(shared, PHASE_SOLVING, start);
}

static bool differs_from_baseline(const Batch *batch, size_t index) {
    const OptResult *ours = &batch->results[index];
    const OptResult *theirs = &batch->baseline_results[index];
    if (!ours->target || !theirs->target)
        return ours->status != theirs->status;
    ir_tidy(theirs->target, IR_KEEP_UNUSED);
    return !ir_equal(ours->target, theirs->target);
}

static bool baseline_fails(Worker *worker, const Batch *batch, size_t index, const Finding *finding) {
    Triage baseline = worker->baseline;
    baseline.options.no_undef_inputs = triage_is_free_of_undef(finding, baseline.options.release);
    return triage_judge(&baseline, finding->source, finding->pipeline, batch->baseline_results[index],
                        &worker->case_arena)
               .kind != FAILURE_NONE;
}

static Count check(Worker *worker, const Batch *batch, size_t index, double *start) {
    Shared *shared = worker->shared;
    OptResult result = batch->results[index];
    /* So that equal code is numbered alike. */
    if (result.target && (batch->baseline_results || ir_instruction_count(result.target) ==
                                                         ir_instruction_count(batch->cases.items[index])))
        ir_tidy(result.target, IR_KEEP_UNUSED);
    if (batch->baseline_results && !differs_from_baseline(batch, index))
        return COUNT_UNCHANGED;
    shared->counts[COUNT_DIFFERING] += batch->baseline_results != NULL;
    Finding finding =
        triage_judge(&worker->triage, batch->cases.items[index],
                     worker_workload(worker, batch->plan.workload)->pipeline, result, &worker->case_arena);
    if (finding.verdict.kind == VERDICT_UNKNOWN)
        consult_solver(worker, &finding, index + 1 == batch->cases.count, start);
    if (finding.kind != FAILURE_NONE) {
        batch->is_excluded[index] = true;
        if (batch->baseline_results && baseline_fails(worker, batch, index, &finding))
            return COUNT_BASELINE_FAILURES;
        shared_charge(shared, PHASE_CHECKING, start);
        failures_keep(worker, &finding, batch->plan, worker_case_number(worker, batch->first + index));
        shared_charge(shared, PHASE_RECOGNISING, start);
        return COUNT_FAILURES;
    }
    if (finding.verdict.kind == VERDICT_UNSUPPORTED) {
        batch->is_excluded[index] = true;
        if (!*shared->unsupported_reason)
            snprintf(shared->unsupported_reason, sizeof shared->unsupported_reason, "%s",
                     finding.verdict.note);
        return COUNT_UNSUPPORTED;
    }
    if (finding.verdict.kind == VERDICT_CORRECT)
        return finding.verdict.method == METHOD_IDENTICAL ? COUNT_UNCHANGED : COUNT_PROVED;
    return COUNT_TESTED;
}

/* A seed may hold what this `opt` does not read. But if it takes nothing at all, the campaign is in vain. */
static void require_acceptance(const Worker *worker, const Batch *batch) {
    for (size_t i = 0; i < batch->cases.count; i++)
        if (batch->results[i].status != OPT_REJECTED || batch->mutants)
            return;
    Arena arena = {0};
    shared_fail(worker->shared, string_format(&arena, "%s did not accept a generated function: %s",
                                              worker->triage.optimizer->program, batch->results[0].detail));
}

/* Sifting takes a run of the optimizer, so where that means starting one, failures are saved up. */
static bool is_time_to_deduplicate(const Worker *worker) {
    enum { ENOUGH = 48 };
    double waited = clock_now() - worker->first_failure;
    double patience =
        0.5 + fmin(worker->context->slot->cpu_seconds / 20, 10); /* it grows with the campaign */
    return worker->failures.count &&
           (!worker->triage.optimizer->external || worker->failures.count >= ENOUGH || waited > patience);
}

static void run_batch(Worker *worker, Batch *batch, double start) {
    Shared *shared = worker->shared;
    double began = start;
    optimize(worker, batch, &start);
    require_acceptance(worker, batch);
    shared->counts[COUNT_MUTANTS] += batch->mutants;
    for (size_t i = 0; i < batch->cases.count; i++, arena_reset(&worker->case_arena)) {
        shared->counts[COUNT_FUNCTIONS]++;
        shared->counts[check(worker, batch, i, &start)]++;
    }
    shared_charge(shared, PHASE_CHECKING, &start);
    schedule_charge(worker->context, batch->plan, start - began);
    if (worker->triage.optimizer->direct)
        feedback_learn(worker, batch);
    shared_charge(shared, PHASE_COVERAGE, &start);
    if (worker->context->guided)
        batch_keep_outputs(worker, batch);
    if (is_time_to_deduplicate(worker))
        failures_deduplicate(worker);
    worker->context->slot->batch_length = 0;
    worker->context->slot->cpu_seconds = process_cpu_seconds();
    arena_reset(&worker->batch_arena);
}

/* The batch that the last worker in this slot died on. LLVM now runs in a child, and the batch is split down
 * to the guilty case. */
static void redo_batch(Worker *worker) {
    WorkerSlot *slot = worker->context->slot;
    Batch batch = {slot->batch_plan, slot->batch_first,
                   .cases = queue_cases(&(Text){.bytes = slot->batch, .length = slot->batch_length},
                                        &worker->batch_arena)};
    batch.is_excluded = ARENA_NEW(&worker->batch_arena, bool, batch.cases.count);
    slot->batch_is_redone = true;
    if (batch.cases.count)
        run_batch(worker, &batch, clock_now());
    failures_deduplicate(worker);
    optimizer_close(worker->triage.optimizer);
    slot->batch_length = 0;
    slot->batch_is_redone = false;
}

/* So that -j counts processors, the first worker rests while the triage worker is at work. */
static void make_way_for_triage(const Worker *worker) {
    allow(worker, INFINITY);
    while (!worker->context->number && worker->shared->triaging && !worker->shared->stopping)
        clock_sleep(0.005);
    allow(worker, seconds_elsewhere);
}

static void replay_corpus(Worker *worker) {
    for (bool more = true; more && !worker->shared->stopping; arena_reset(&worker->batch_arena)) {
        double start = clock_now();
        allow(worker, seconds_elsewhere / 10);
        more = feedback_replay(worker);
        shared_charge(worker->shared, PHASE_COVERAGE, &start);
    }
}

static void run_batches(Worker *worker) {
    Shared *shared = worker->shared;
    worker->context->slot->most_megabytes = process_megabytes(getpid()) + MEGABYTES_OF_GROWTH;
    bool starts_programs = worker->triage.optimizer->external || worker->context->campaign->baseline;
    uint64_t size = starts_programs ? EXTERNAL_BATCH : LINKED_BATCH;
    for (make_way_for_triage(worker); !shared->stopping; make_way_for_triage(worker)) {
        double start = clock_now();
        uint64_t first = atomic_fetch_add(&shared->next_case, size);
        if (first >= shared->end_case)
            break;
        Batch batch =
            batch_make(worker, first, first + size < shared->end_case ? size : shared->end_case - first);
        run_batch(worker, &batch, start);
    }
}

void worker_main(const CampaignContext *context) {
    const Campaign *campaign = context->campaign;
    Arena arena = {0};
    Oracle oracle = {0};
    Optimizer *optimizer = campaign->optimizer;
    optimizer->hasty = true;
    Worker worker = {context, context->shared, triage_new(optimizer, &oracle, EFFORT_QUICK),
                     .grammar = gen_grammar(&arena),
                     .recent_mutants = ARENA_NEW(&arena, uint64_t, RECENT_MUTANTS)};
    worker.unexplained = ARENA_NEW(&arena, uint8_t, COVERAGE_MAX_BLOCKS);
    worker.triage.options.seconds = seconds_for_the_solver;
    if (campaign->baseline) {
        campaign->baseline->hasty = true;
        worker.baseline = triage_new(campaign->baseline, &oracle, EFFORT_REFUTE);
        worker.baseline.options.seconds = seconds_for_the_solver;
    }
    if (context->slot->batch_length)
        redo_batch(&worker);
    optimizer->direct = true;
    if (context->coverage)
        coverage_start(context->coverage);
    replay_corpus(&worker);
    run_batches(&worker);
    failures_deduplicate(&worker);
    context->slot->cpu_seconds = process_cpu_seconds();
    _exit(0);
}
