/* The parts of a worker. */
#pragma once

#include "compiler/run/batch.h"
#include "fuzz/context.h"
#include "fuzz/store/entry.h"

enum { RECENT_MUTANTS = 1 << 20 };

typedef struct {
    BatchPlan plan;
    const char *pipeline;
    uint64_t first; /* the place of its first case in the shard */
    IrCases cases;
    size_t mutants;
    size_t seeds;                          /* so many of its first cases are seeds as they are */
    OptResult *results, *baseline_results; /* the second is NULL without a baseline */
    bool *is_excluded;                     /* for each case: it failed, so it is no parent */
} Batch;

/* A failure that waits to be compared with the known bugs. */
typedef struct {
    Finding finding;
    BatchPlan plan;
    uint64_t number;
    bool by_solver; /* the evaluator alone would have missed it */
} Failure;

/* A case that has come nearer to the focus, or further into it, than those before it. */
typedef struct {
    IrCase *subject;
    BatchPlan plan;
    unsigned distance;
} Lead;

typedef struct {
    const CampaignContext *context;
    Optimizer optimizer; /* the linked LLVM runs in this process, except for a batch that is redone */
    Triage triage, baseline;
    Grammar *grammar; /* it learns from seeds, and from the cases that have shown something new */
    Arena batch_arena, case_arena;
    uint64_t *recent_mutants; /* their hashes, in a cache */
    uint8_t *unexplained;     /* for each block, how many batches have reached it though no case alone did */
    IrCases outputs;          /* a few from the last batch, to be mutated */
    Arena output_arena;
    VEC(Lead) leads;
    _Atomic bool
        *sites_seen; /* of the focus. With an aim each worker has its own, so that each finds leads */
    Arena lasting;
    VEC(Failure) failures;
    Arena failure_arena;
    double first_failure; /* when it came */
} Worker;

/* How a worker looks at a case. The triage worker gives a hang, and the solver, their full time. */
static inline JudgeOptions worker_options(Effort effort) {
    return (JudgeOptions){effort, .solver_seconds = 0.05, .timeout = TIMEOUT_SHORT};
}

static inline const Workload *worker_workload(const Worker *worker, size_t workload) {
    return &worker->context->campaign->workloads.items[workload];
}

/* The number that a case has among those of all shards. */
static inline uint64_t worker_case_number(const Worker *worker, uint64_t place) {
    return (place * worker->context->campaign->shards) + worker->context->campaign->shard;
}

/* batch.c: the cases from `first` on, in the batch's arena. */
Batch batch_make(Worker *worker, uint64_t first, size_t count);

/* What a pass gives is what the next would get, and often has shapes that the grammar lacks. Call it last. */
void batch_keep_outputs(Worker *worker, const Batch *batch);

/* feedback.c. Runs some of the corpus that the campaign began with, for its coverage; false when all has
 * been. */
bool feedback_replay(Worker *worker);
/* Adds to the corpus each case of the batch that was the first to show something. */
void feedback_learn(Worker *worker, const Batch *batch);

/* The features are those that the case was the first to show. */
void feedback_add_entry(Worker *worker, const Batch *batch, size_t index, EntryHeader header);
/* leads.c. Runs the batch again under the focus's breakpoints. */
void leads_learn(Worker *worker, const Batch *batch);
/* Mostly the nearest and the newest; NULL if there is none yet. */
const Lead *leads_draw(const Worker *worker, Rng *rng);
/* failures.c. Keeps a failure for later. */
void failures_keep(Worker *worker, const Finding *finding, BatchPlan plan, uint64_t number);
/* Finds the forms of those that were kept, and queues those that may be new. */
void failures_deduplicate(Worker *worker);
