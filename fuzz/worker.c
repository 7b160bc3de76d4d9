/* A worker: batch after batch. Which cases a batch holds depends only on the seed and their numbers. */
#include "base/clock.h"
#include "base/rng.h"
#include "fuzz/shared.h"
#include "ir/edit.h"
#include "ir/print.h"

#include <stdio.h>
#include <unistd.h>

/* Starting an `opt` costs as much as optimizing a few hundred functions. */
enum { LINKED_BATCH = 128, EXTERNAL_BATCH = 1024 };

typedef struct {
    const Campaign *campaign;
    Shared *shared;
    Berth *berth;
    Triage triage;
    const Grammar *grammar;
    Arena batch_arena, case_arena;
} Worker;

static size_t choose_arm(const Campaign *campaign, uint64_t first_case) {
    unsigned total = 0;
    for (size_t i = 0; i < campaign->arms.count; i++)
        total += campaign->arms.items[i].weight;
    Rng rng = rng_stream(~campaign->seed, first_case);
    size_t arm = 0;
    for (unsigned mark = rng_below(&rng, total); mark >= campaign->arms.items[arm].weight; arm++)
        mark -= campaign->arms.items[arm].weight;
    return arm;
}

static const OptResult *optimize(Worker *worker, size_t arm, uint64_t first, IrCases cases) {
    Optimizer *optimizer = worker->triage.optimizer;
    Berth *berth = worker->berth;
    Text module = opt_print_batch(cases, optimizer->release, &worker->batch_arena);
    if (!optimizer->external && module.length < sizeof berth->batch) {
        memcpy(berth->batch, text_string(&module), module.length + 1);
        berth->batch_arm = arm;
        berth->batch_first = first;
        berth->batch_length = module.length;
        berth->deadline = clock_now() + 2;
    }
    const OptResult *results = optimizer_run_batch(optimizer, worker->campaign->arms.items[arm].pipeline,
                                                   cases, &module, &worker->batch_arena);
    berth->batch_length = 0;
    berth->deadline = 0;
    return results;
}

static void take_finding(Worker *worker, const Finding *finding, uint64_t number) {
    Shared *shared = worker->shared;
    Error error = {.arena = &worker->case_arena};
    if (finding->result.status == OPT_REJECTED)
        shared_fail(shared, string_format(error.arena, "%s did not accept a generated function: %s",
                                          worker->triage.optimizer->program, finding->result.detail));
    if (finding->kind == FAILURE_NONE && finding->verdict.kind == VERDICT_UNSUPPORTED) {
        if (!shared->unsupported++)
            snprintf(shared->unsupported_reason, sizeof shared->unsupported_reason, "%s",
                     finding->verdict.note);
        return;
    }
    bool fails = finding->kind != FAILURE_NONE;
    if (!fails && (!finding->verdict.suspicious || shared->suspects >= SUSPECT_LIMIT))
        return;
    shared->failures += fails;
    if (fails && shared->queued >= 2 * (uint64_t)QUEUE_LIMIT) {
        shared->discarded++;
        return;
    }
    *(fails ? &shared->queued : &shared->suspects) += 1;
    const char *module = ir_print(finding->source, worker->triage.optimizer->release, error.arena);
    if (!queue_add(worker->campaign, fails ? QUEUED_FAILURE : QUEUED_SUSPECT, number, finding->pipeline,
                   module, &error))
        shared_fail(shared, error.message);
}

static void run_batch(Worker *worker, uint64_t first, uint64_t end) {
    const Campaign *campaign = worker->campaign;
    size_t arm = choose_arm(campaign, first);
    IrCases cases = {0};
    for (uint64_t number = first; number < end; number++)
        VEC_PUSH(&worker->batch_arena, &cases,
                 gen_case(worker->grammar, campaign->arms.items[arm].profile,
                          worker->triage.optimizer->release, campaign->seed, number, &worker->batch_arena));
    const OptResult *results = optimize(worker, arm, first, cases);
    uint64_t unchanged = 0;
    for (size_t i = 0; i < cases.count; i++) {
        if (results[i].target) /* so that equal code is numbered alike */
            ir_tidy(results[i].target, IR_KEEP_UNUSED);
        Finding finding = triage_judge(&worker->triage, cases.items[i], campaign->arms.items[arm].pipeline,
                                       results[i], &worker->case_arena);
        unchanged += finding.verdict.method == METHOD_IDENTICAL;
        take_finding(worker, &finding, first + i);
        arena_reset(&worker->case_arena);
    }
    worker->shared->functions += cases.count;
    worker->shared->unchanged += unchanged;
    worker->berth->cpu_seconds = process_cpu_seconds();
    arena_reset(&worker->batch_arena);
}

void worker_main(const Campaign *campaign, Shared *shared, Berth *berth) {
    Arena arena = {0};
    Oracle oracle = {0};
    Optimizer *optimizer = campaign->optimizer;
    optimizer->direct = true;
    optimizer->config.seconds = 0.5; /* the triage worker gives a hang its full time */
    Worker worker = {campaign, shared, berth, triage_new(optimizer, &oracle, EFFORT_QUICK),
                     .grammar = gen_grammar(&arena)};
    uint64_t size = optimizer->external ? EXTERNAL_BATCH : LINKED_BATCH;
    while (!shared->stopping) {
        uint64_t first = atomic_fetch_add(&shared->next_case, size);
        if (first >= shared->end_case)
            break;
        run_batch(&worker, first, first + size < shared->end_case ? first + size : shared->end_case);
    }
    _exit(0);
}
