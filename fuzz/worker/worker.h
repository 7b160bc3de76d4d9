/* The parts of a worker. */
#pragma once

#include "compiler/claims.h"
#include "compiler/run/batch.h"
#include "fuzz/context.h"
#include "fuzz/store/entry.h"

enum { RECENT_MUTANTS = 1 << 20, MUTANTS_OF_A_LEAD = 32 };

typedef struct {
    BatchPlan plan;
    const Pipeline *pipeline;
    uint64_t first; /* the place of its first case in the shard */
    IrCases cases;
    size_t mutants;
    bool has_unreachable_code;
    size_t seeds;                          /* so many of its first cases are seeds as they are */
    OptResult *results, *baseline_results; /* the second is NULL without a baseline */
    bool *is_excluded;                     /* for each case: it failed, so it is no parent */
    Text module;
    const char *kept_module; /* a copy that lasts as long as its failures; or NULL */
    JointFailure joint;
} Batch;

/* Such a batch is only compiled: the oracle does not judge it, and it does not guide the search. */
static inline bool batch_is_large(const Batch *batch) {
    return batch->plan.kind == FROM_LARGE;
}

/* A failure that waits to be compared with the known bugs. */
typedef struct {
    Finding finding;
    BatchPlan plan;
    uint64_t number;
    const char *module, *name; /* of its batch, and of its entry there */
} Failure;

typedef struct {
    StringList names;
    double time;
    bool is_all_varied;
    Arena arena;
} CorpusListing;

typedef struct {
    const CampaignContext *context;
    Optimizer optimizer; /* the loaded LLVM runs in this process, except for a batch that is redone */
    Optimizer in_child;  /* for large functions, on which it often crashes, and to prepare cases */
    Triage triage, baseline;
    Grammar *grammar; /* it learns from seeds, and from the cases that have shown something new */
    Arena batch_arena, case_arena;
    uint64_t *recent_mutants; /* their hashes, in a cache */
    uint8_t *batch_only_hits; /* for each block, how many batches have reached it though no case alone did */
    IrCases outputs;          /* a few from the last batch, to be mutated */
    Arena output_arena;
    CorpusListing listing;
    VEC(Failure) failures;
    Arena failure_arena;
    double first_failure; /* when it came */
    unsigned untraced_in_a_row, batches_with_child;
} Worker;

/* How a worker looks at a case. The triage worker gives a hang, and the solver, their full time. */
static inline JudgeOptions worker_options(Effort effort) {
    return (JudgeOptions){effort, .solver_seconds = 0.05, .timeout = TIMEOUT_SHORT};
}

/* The last worker may have died of the solver's time or memory, so a batch that is redone does without. */
static inline bool worker_may_solve(const Worker *worker) {
    return !worker->context->slot->batch_is_redone;
}

static inline const Workload *worker_workload(const Worker *worker, size_t workload) {
    return &worker->context->campaign->workloads.items[workload];
}

/* The number that a case has among those of all shards. */
static inline uint64_t worker_case_number(const Worker *worker, uint64_t place) {
    return (place * worker->context->campaign->shards) + worker->context->campaign->shard;
}

/* Is a program started for each batch? */
static inline bool worker_starts_programs(const Worker *worker) {
    const Campaign *campaign = worker->context->campaign;
    return !worker->optimizer.config.llc &&
           (worker->optimizer.mode == OPT_AS_PROGRAM || campaign->baseline || campaign_is_focused(campaign));
}

/* parents.c. Chooses the batch's plan and its pipeline, and returns the cases to mutate for it. */
IrCases parents_choose(Worker *worker, Batch *batch, size_t most_cases, Rng *rng);
/* The case of a seed or an entry, for this campaign's target, in the batch's arena; or NULL. */
IrCase *parents_read(Worker *worker, const char *text);
/* corpus.c. Adds the neighbours of entries that were run in one way, until the batch has as many cases as are
 * wanted, or there is no more such entry that has not had its turn. */
void corpus_add_neighbours(Worker *worker, Batch *batch, size_t wanted, Rng *rng);
/* Deletes the largest of a few entries, since most mutations of a large case miss what it was kept for. */
bool corpus_evict(Worker *worker, Rng *rng);
/* Gives a new worker's grammar the shapes of some entries. */
void corpus_teach_grammar(Worker *worker);
/* optimized.c. For a back end: each case is replaced by what -O2 or -O3 makes of it, if that can be tested.
 */
void optimized_replace_cases(Worker *worker, Batch *batch, Rng *rng);
/* analyses.c. The analysis that the workload's pass acts on, if its claims can be read; or NULL. */
const PrintedAnalysis *analyses_for_workload(const Workload *workload, Arena *arena);
/* A case about which that analysis claims something false is replaced by one that depends on the claim. */
void analyses_replace_cases(Worker *worker, Batch *batch, Rng *rng);
/* batch.c. The next batch, in the batch's arena. It has no case if the campaign has had its count. */
Batch batch_make(Worker *worker);

/* Ends the slot's batch. For each number that gave no checked case, as when a worker died while it was making
 * the batch, a campaign with a count to reach gets a new one. */
void batch_settle_numbers(const CampaignContext *context);

/* What a pass gives is what the next would get, and often has shapes that the grammar lacks. Call it last. */
void batch_keep_outputs(Worker *worker, const Batch *batch);

/* checking.c. Judges one case, keeps it if it fails, and returns what it counts as. `start` is when the time
 * was last charged. */
Count checking_judge_case(Worker *worker, Batch *batch, size_t index, double *start);

/* feedback.c. Runs some of the corpus that the campaign began with, for its coverage; false when all has
 * been. */
bool feedback_replay(Worker *worker);
/* Adds to the corpus each case of the batch that was the first to show something. */
void feedback_learn(Worker *worker, const Batch *batch);

/* What a case was the first to show. */
typedef struct {
    EntryHeader header; /* of which only the features are set */
    unsigned priority;  /* as a lead, if there is a focus */
} Discovery;

/* A breakpoint fires once, so in this order the smallest case that reaches it gets the credit. */
IrCases feedback_smallest_first(IrCases cases, Arena *arena);
/* The number of its cases, if that is none of them. */
size_t feedback_place_in_batch(const Batch *batch, const IrCase *subject);
void discovery_add_feature(Discovery *discovery, uint32_t feature);
/* If the case has a feature, it joins the corpus and becomes a lead. */
void feedback_keep(Worker *worker, const Batch *batch, size_t index, const Discovery *discovery);
/* loaded_coverage.c. Learns from the breakpoints in the loaded LLVM. */
void loaded_coverage_learn(Worker *worker, const Batch *batch);
/* Runs the cases, and takes all that they reach as known. */
void loaded_coverage_replay(Worker *worker, const Pipeline *pipeline, IrCases cases);
/* traced_coverage.c. Runs the batch again under the focus's breakpoints. */
void traced_coverage_learn(Worker *worker, const Batch *batch);
/* failures.c. Keeps a failure for later. */
void failures_keep(Worker *worker, const Finding *finding, Batch *batch, size_t index);
/* Queues the batch's joint failure, if that may be new. */
void failures_queue_batch(Worker *worker, const Batch *batch);
/* Finds the forms of those that were kept, and queues those that may be new. */
void failures_queue_kept(Worker *worker);
