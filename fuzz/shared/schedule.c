/* Time shifts to what finds bugs. Each account starts with the share that its weight gives it. That share
 * grows if the account has yielded more than the average for its time, and shrinks if it has yielded less.
 * The change is bounded, since an account that has given nothing so far still may. */
#include "fuzz/shared/schedule.h"

#include <math.h>

enum { YIELD_BUG = 1000, YIELD_UNDEF_BUG = 250, YIELD_DISCOVERY = 2 };

static const double prior_yield = 2 * YIELD_BUG; /* so that the first bug or two do not decide */
static const double least_factor = 0.4, greatest_factor = 4;

/* Shares of the time, to begin with. */
static const unsigned usual_weights[BATCH_KINDS] = {[FROM_GRAMMAR] = 45, [FROM_SEEDS] = 50,
                                                    [FROM_OUTPUT] = 5,   [FROM_CORPUS] = 20,
                                                    [FROM_LEADS] = 35,   [FROM_NEIGHBOURS] = 20};
static const unsigned weights_with_focus[BATCH_KINDS] = {[FROM_LEADS] = 140};
static const unsigned weights_for_back_end[BATCH_KINDS] = {[FROM_OUTPUT] = 30};

/* A copy of an account, which other processes cannot change. */
typedef struct {
    double weight, microseconds, batches, yield;
} AccountCopy;

void schedule_start(Schedule *schedule, size_t workload_count, ScheduleSetting setting) {
    const bool is_possible[BATCH_KINDS] = {[FROM_GRAMMAR] = true,
                                           [FROM_SEEDS] = setting.has_seeds,
                                           [FROM_OUTPUT] = setting.is_guided,
                                           [FROM_CORPUS] = setting.is_guided,
                                           [FROM_LEADS] = setting.is_guided,
                                           [FROM_NEIGHBOURS] = setting.is_guided};
    for (BatchKind kind = 0; kind < BATCH_KINDS; kind++) {
        unsigned weight =
            setting.is_focused && weights_with_focus[kind] ? weights_with_focus[kind] : usual_weights[kind];
        weight = setting.is_of_back_end && weights_for_back_end[kind] ? weights_for_back_end[kind] : weight;
        schedule->kinds[kind].weight = is_possible[kind] ? weight : 0;
    }
    schedule->workload_count = workload_count;
}

static double factor_for(double yield, double expected) {
    return fmin(fmax((prior_yield + yield) / (prior_yield + expected), least_factor), greatest_factor);
}

/* From 0 up to 1, with as many bits as a double holds. */
static double random_fraction(Rng *rng) {
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

static size_t choose(const Account *accounts, size_t count, Rng *rng, Arena *arena) {
    AccountCopy *copies = ARENA_NEW(arena, AccountCopy, count);
    for (size_t i = 0; i < count; i++)
        copies[i] = (AccountCopy){accounts[i].weight, (double)accounts[i].microseconds,
                                  (double)accounts[i].batches, (double)accounts[i].yield};
    AccountCopy all = {.microseconds = 1, .batches = 1};
    for (const AccountCopy *account = copies; account < copies + count; account++) {
        all.microseconds += account->microseconds;
        all.batches += account->batches;
        all.yield += account->yield;
    }
    for (AccountCopy *account = copies; account < copies + count; account++) {
        account->weight *= factor_for(account->yield, all.yield * account->microseconds / all.microseconds);
        all.weight += account->weight;
    }
    size_t chosen = 0;
    double all_odds = 0;
    for (size_t i = 0; i < count; i++) {
        /* Slow batches are drawn less often, so that the share is one of time; and an account that has had
         * far more than its share, as by a hang, waits. */
        double share = copies[i].weight / all.weight;
        double pace = (copies[i].batches + 1) / (copies[i].microseconds + (all.microseconds / all.batches));
        double odds = copies[i].microseconds > 2 * share * all.microseconds ? 0 : share * pace;
        all_odds += odds;
        chosen = random_fraction(rng) * all_odds < odds ? i : chosen;
    }
    return chosen;
}

size_t schedule_choose_workload(const Schedule *schedule, Rng *rng, Arena *arena) {
    return choose(schedule->workloads, schedule->workload_count, rng, arena);
}

BatchKind schedule_choose_kind(const Schedule *schedule, Rng *rng, Arena *arena) {
    return (BatchKind)choose(schedule->kinds, FROM_LARGE, rng, arena);
}

void schedule_charge(Schedule *schedule, BatchPlan plan, double seconds) {
    Account *accounts[] = {&schedule->workloads[plan.workload], &schedule->kinds[plan.kind]};
    for (size_t i = 0; i < COUNT_OF(accounts); i++) {
        accounts[i]->microseconds += (uint64_t)(1e6 * seconds);
        accounts[i]->batches++;
    }
}

/* The plan may have been read from the queue of a run with other workloads. */
static void credit(Schedule *schedule, BatchPlan plan, uint64_t yield) {
    if (plan.workload < schedule->workload_count)
        schedule->workloads[plan.workload].yield += yield;
    if (plan.kind < BATCH_KINDS)
        schedule->kinds[plan.kind].yield += yield;
}

void schedule_credit_bug(Schedule *schedule, BatchPlan plan, bool needs_undef) {
    credit(schedule, plan, needs_undef ? YIELD_UNDEF_BUG : YIELD_BUG);
}

void schedule_credit_discovery(Schedule *schedule, BatchPlan plan) {
    credit(schedule, plan, YIELD_DISCOVERY);
}
