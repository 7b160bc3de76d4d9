/* Shifting time to what yields. An option's share is its weight, times how its yield compares with the
 * average for the time that it has had; within bounds, since one that has given nothing so far still may.
 * Arms, parentage and the solver's share are all set in this way. */
#include "fuzz/shared.h"

#include <math.h>

enum { YIELD_BUG = 1000, YIELD_UNDEF_BUG = 250, YIELD_DISCOVERY = 2 };

static const double prior_yield = 2 * YIELD_BUG; /* so that the first bug or two do not decide */
static const double least_factor = 0.4, greatest_factor = 4, usual_solver_share = 0.02;

/* Shares of the time, to begin with. */
static const unsigned parentage_weights[PARENTAGES] = {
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

size_t schedule_choose_arm(const Post *post, Rng *rng, Arena *arena) {
    const Arms *arms = &post->campaign->arms;
    Option *options = ARENA_NEW(arena, Option, arms->count);
    for (size_t i = 0; i < arms->count; i++)
        options[i] = option_for(&post->arms[i].account, arms->items[i].weight);
    return choose(options, arms->count, rng);
}

Parentage schedule_choose_parentage(const Post *post, Rng *rng) {
    const bool is_possible[PARENTAGES] = {[FROM_GRAMMAR] = true,
                                          [FROM_SEEDS] = post->campaign->seeds.items.count > 0,
                                          [FROM_OUTPUT] = post->guided,
                                          [FROM_CORPUS] = post->guided};
    Option options[PARENTAGES];
    for (Parentage parentage = 0; parentage < PARENTAGES; parentage++)
        options[parentage] = option_for(&post->shared->parentages[parentage],
                                        is_possible[parentage] ? parentage_weights[parentage] : 0);
    return (Parentage)choose(options, PARENTAGES, rng);
}

void schedule_charge(const Post *post, Recipe recipe, double seconds) {
    Account *accounts[] = {&post->arms[recipe.arm].account, &post->shared->parentages[recipe.parentage]};
    for (size_t i = 0; i < COUNT_OF(accounts); i++) {
        accounts[i]->microseconds += (uint64_t)(1e6 * seconds);
        accounts[i]->batches++;
    }
}

/* The recipe may have been read from the queue of a run with other arms. */
static void credit(const Post *post, Recipe recipe, uint64_t yield) {
    if (recipe.arm < post->campaign->arms.count)
        post->arms[recipe.arm].account.yield += yield;
    if (recipe.parentage < PARENTAGES)
        post->shared->parentages[recipe.parentage].yield += yield;
}

void schedule_credit_bug(const Post *post, Recipe recipe, bool by_solver, bool needs_undef) {
    uint64_t yield = needs_undef ? YIELD_UNDEF_BUG : YIELD_BUG;
    post->shared->yield += yield;
    post->shared->solver_yield += by_solver ? yield : 0;
    credit(post, recipe, yield);
}

void schedule_credit_discovery(const Post *post, Recipe recipe) {
    credit(post, recipe, YIELD_DISCOVERY);
}

double schedule_solver_share(const Shared *shared) {
    double spent = 1;
    for (Phase phase = 0; phase < PHASES; phase++)
        spent += (double)shared->microseconds[phase];
    double expected = (double)shared->yield * (double)shared->microseconds[PHASE_SOLVING] / spent;
    return usual_solver_share * factor_for((double)shared->solver_yield, expected);
}
