/* Shifting time to what yields. An arm's share is its weight, times how its yield compares with the average
 * for the time that it has had; within bounds, since a pass that has given nothing so far still may. The
 * solver's share is set in the same way. */
#include "fuzz/shared.h"

#include <math.h>

enum { YIELD_BUG = 1000, YIELD_UNDEF_BUG = 250, YIELD_DISCOVERY = 2, YIELD_PRIOR = 2000 };

static const double least_factor = 0.4, greatest_factor = 4, usual_solver_share = 0.02;

static double factor_for(uint64_t yield, double expected) {
    return fmin(fmax((double)(YIELD_PRIOR + yield) / ((double)YIELD_PRIOR + expected), least_factor),
                greatest_factor);
}

static double share_of(const Post *post, size_t index, double yield_per_microsecond) {
    const ArmState *arm = &post->arms[index];
    return post->campaign->arms.items[index].weight *
           factor_for(arm->yield, yield_per_microsecond * (double)arm->microseconds);
}

size_t schedule_choose_arm(const Post *post, Rng *rng) {
    size_t count = post->campaign->arms.count;
    double yield = 0;
    double spent = 1;
    uint64_t batches = 0;
    for (size_t i = 0; i < count; i++) {
        yield += (double)post->arms[i].yield;
        spent += (double)post->arms[i].microseconds;
        batches += post->arms[i].batches;
    }
    double shares = 0;
    for (size_t i = 0; i < count; i++)
        shares += share_of(post, i, yield / spent);
    size_t chosen = 0;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        /* A slow pipeline's batches are drawn less often, so that the share is one of time; and one that has
         * had more than its share, as by a hang, waits. */
        const ArmState *arm = &post->arms[i];
        double share = share_of(post, i, yield / spent) / shares;
        double own = (double)arm->microseconds > 2 * share * spent
                         ? 0
                         : share * (double)(arm->batches + 1) /
                               ((double)arm->microseconds + (spent / (double)(batches + 1)));
        total += own;
        chosen = (double)(rng_next(rng) >> 11) * 0x1p-53 * total < own ? i : chosen;
    }
    return chosen;
}

void schedule_credit_bug(const Post *post, size_t arm, bool by_solver, bool needs_undef) {
    uint64_t yield = needs_undef ? YIELD_UNDEF_BUG : YIELD_BUG;
    post->shared->yield += yield;
    post->shared->solver_yield += by_solver ? yield : 0;
    if (arm < post->campaign->arms.count)
        post->arms[arm].yield += yield;
}

void schedule_credit_discovery(const Post *post, size_t arm) {
    post->arms[arm].yield += YIELD_DISCOVERY;
}

double schedule_solver_share(const Shared *shared) {
    double spent = 1;
    for (Phase phase = 0; phase < PHASES; phase++)
        spent += (double)shared->microseconds[phase];
    double expected = (double)shared->yield * (double)shared->microseconds[PHASE_SOLVING] / spent;
    return usual_solver_share * factor_for(shared->solver_yield, expected);
}
