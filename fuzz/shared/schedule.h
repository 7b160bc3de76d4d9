/* Dividing a campaign's time among its workloads and its kinds of batch. */
#pragma once

#include "base/rng.h"
#include "base/text.h"

#include <stdatomic.h>

/* Where a batch's cases come from. FROM_LARGE is never drawn: a workload with a large profile always has it,
 * and takes its cases from the grammar or the seeds. */
typedef enum {
    FROM_GRAMMAR,
    FROM_SEEDS,
    FROM_OUTPUT,
    FROM_CORPUS,
    FROM_LEADS,
    FROM_NEIGHBOURS,
    FROM_LARGE,
    BATCH_KINDS
} BatchKind;

/* How a batch is made. */
typedef struct {
    size_t workload;
    BatchKind kind;
    uint64_t variation; /* draws its options, its target and the passes before its own; 0 for none of them */
} BatchPlan;

/* What a workload or a kind of batch is meant to get, and what it has cost and given so far. */
typedef struct {
    unsigned weight;
    _Atomic uint64_t microseconds, batches;
    _Atomic uint64_t yield; /* in thousandths of a bug */
} Account;

typedef struct {
    Account kinds[BATCH_KINDS];
    size_t workload_count;
    Account workloads[];
} Schedule;

typedef struct {
    bool has_seeds, is_guided, is_focused, is_of_back_end;
} ScheduleSetting;

/* Gives a weight to each kind of batch that is possible. The caller sets those of the workloads. */
void schedule_start(Schedule *schedule, size_t workload_count, ScheduleSetting setting);
size_t schedule_choose_workload(const Schedule *schedule, Rng *rng, Arena *arena);
BatchKind schedule_choose_kind(const Schedule *schedule, Rng *rng, Arena *arena);
void schedule_charge(Schedule *schedule, BatchPlan plan, double seconds);
void schedule_credit_bug(Schedule *schedule, BatchPlan plan, bool needs_undef);
void schedule_credit_discovery(Schedule *schedule, BatchPlan plan);
