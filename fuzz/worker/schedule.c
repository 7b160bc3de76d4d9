/* Shifting time to what yields. An option's share is its weight, times how its yield compares with the
 * average for the time that it has had; within bounds, since one that has given nothing so far still may.
 * Workloads, kind and the solver's share are all set in this way. */
#include "fuzz/context.h"

#include <math.h>

enum { YIELD_BUG = 1000, YIELD_UNDEF_BUG = 250, YIELD_DISCOVERY = 2 };

static const double prior_yield = 2 * YIELD_BUG; /* so that the first bug or two do not decide */
static const double least_factor = 0.4, greatest_factor = 4, usual_solver_share = 0.02;

/* Shares of the time, to begin with. */
static const unsigned kind_weights[BATCH_KINDS] = {
    [FROM_GRAMMAR] = 60, [FROM_SEEDS] = 50, [FROM_OUTPUT] = 6, [FROM_CORPUS] = 20};

/* A copy of an account, which holds still. */
typedef struct {
    double weight, microseconds, batches, yield;
} Option;

static Option option_for(const Account *account, unsigned weight) {
    return (Option){weight, (double)account->microseconds, (double)account->batches, (double)account->yield};
}

static double factor_for(double yield, double expected) {
    return fmin(fmax((prior_yield + yield) / (prior_yield + expected), least_factor), greatest_factor);
}

/* From 0 up to 1, with as many bits as a double holds. */
static double random_fraction(Rng *rng) {
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

static size_t choose(Option *options, size_t count, Rng *rng) {
    Option all = {.microseconds = 1, .batches = 1};
    for (const Option *option = options; option < options + count; option++) {
        all.microseconds += option->microseconds;
        all.batches += option->batches;
        all.yield += option->yield;
    }
    for (Option *option = options; option < options + count; option++) {
        option->weight *= factor_for(option->yield, all.yield * option->microseconds / all.microseconds);
        all.weight += option->weight;
    }
    size_t chosen = 0;
    double all_odds = 0;
    for (size_t i = 0; i < count; i++) {
        /* Slow batches are drawn less often, so that the share is one of time; and an option that has had far
         * more than its share, as by a hang, waits. */
        double share = options[i].weight / all.weight;
        double pace = (options[i].batches + 1) / (options[i].microseconds + (all.microseconds / all.batches));
        double odds = options[i].microseconds > 2 * share * all.microseconds ? 0 : share * pace;
        all_odds += odds;
        chosen = random_fraction(rng) * all_odds < odds ? i : chosen;
    }
    return chosen;
}

size_t schedule_choose_workload(const CampaignContext *context, Rng *rng, Arena *arena) {
    const Workloads *workloads = &context->campaign->workloads;
    Option *options = ARENA_NEW(arena, Option, workloads->count);
    for (size_t i = 0; i < workloads->count; i++)
        options[i] = option_for(&context->workloads[i].account, workloads->items[i].weight);
    return choose(options, workloads->count, rng);
}

BatchKind schedule_choose_kind(const CampaignContext *context, Rng *rng) {
    const bool is_possible[BATCH_KINDS] = {[FROM_GRAMMAR] = true,
                                           [FROM_SEEDS] = context->campaign->seeds.items.count > 0,
                                           [FROM_OUTPUT] = context->guided,
                                           [FROM_CORPUS] = context->guided};
    Option options[BATCH_KINDS];
    for (BatchKind kind = 0; kind < BATCH_KINDS; kind++)
        options[kind] =
            option_for(&context->shared->parentages[kind], is_possible[kind] ? kind_weights[kind] : 0);
    return (BatchKind)choose(options, BATCH_KINDS, rng);
}

void schedule_charge(const CampaignContext *context, BatchPlan plan, double seconds) {
    Account *accounts[] = {&context->workloads[plan.workload].account,
                           &context->shared->parentages[plan.kind]};
    for (size_t i = 0; i < COUNT_OF(accounts); i++) {
        accounts[i]->microseconds += (uint64_t)(1e6 * seconds);
        accounts[i]->batches++;
    }
}

/* The plan may have been read from the queue of a run with other workloads. */
static void credit(const CampaignContext *context, BatchPlan plan, uint64_t yield) {
    if (plan.workload < context->campaign->workloads.count)
        context->workloads[plan.workload].account.yield += yield;
    if (plan.kind < BATCH_KINDS)
        context->shared->parentages[plan.kind].yield += yield;
}

void schedule_credit_bug(const CampaignContext *context, BatchPlan plan, bool by_solver, bool needs_undef) {
    uint64_t yield = needs_undef ? YIELD_UNDEF_BUG : YIELD_BUG;
    context->shared->yield += yield;
    context->shared->solver_yield += by_solver ? yield : 0;
    credit(context, plan, yield);
}

void schedule_credit_discovery(const CampaignContext *context, BatchPlan plan) {
    credit(context, plan, YIELD_DISCOVERY);
}

double schedule_solver_share(const Shared *shared) {
    double spent = 1;
    for (Phase phase = 0; phase < PHASES; phase++)
        spent += (double)shared->microseconds[phase];
    double expected = (double)shared->yield * (double)shared->microseconds[PHASE_SOLVING] / spent;
    return usual_solver_share * factor_for((double)shared->solver_yield, expected);
}
