/* The branches that the failing case runs are forced one at a time, the rarest first. Nearly every guard of
 * the guilty fold is a cure, and so are some branches far from it. So a function ranks by its best cure, and
 * by how many it has. */
#include "triage/cause/cures.h"

#include "base/clock.h"
#include "compiler/cure/branches.h"
#include "compiler/pipeline/passes.h"
#include "compiler/trace/names.h"
#include "triage/cause/cause.h"
#include "triage/cause/side_effects.h"

#include <math.h>
#include <stdlib.h>

enum { TRIES_FOR_A_HANG = 200, TRIES_IN_LAST_CHANGE = 40 };

/* Up to that many branches are tried, while there are fewer cures than are wanted. Of 94 cases, 93 had the
 * same best cure when the first row ran on to 200. */
static const struct {
    size_t tries, wanted;
    bool counts_helpers; /* see only_serves */
} stages[] = {{80, 40, true}, {200, 3, false}, {500, 3, true}, {1500, 1, true}};

static const double most_seconds = 60, seconds_for_probes = 0.6, times_as_long_with_probes = 10;

/* Costs are in doublings of a branch's place in the order of rarity. */
static const double places_that_tie = 16, cost_of_side_effects = 4, cost_of_helper = 20, cost_of_driver = 3,
                    gain_of_last_change = 1, gain_of_wrong_analysis = 3;

typedef struct {
    const Branch *branch;
    double cost;          /* of this cure */
    double function_cost; /* of the function that it lies in */
} RankedCure;

typedef VEC(RankedCure) RankedCures;

const char *suspect_role_name(SuspectRole role) {
    static const char *const names[] = {"fold", "analysis", "last-change", "callee"};
    return names[role];
}

static int compare_branches(const void *one, const void *other) {
    const Branch *first = one;
    const Branch *second = other;
    if (first->rarity != second->rarity)
        return first->rarity > second->rarity ? -1 : 1;
    return (first->time < second->time) - (first->time > second->time);
}

static Branches rarest_first(Experiment *experiment, const Controls *controls) {
    LabServer *server = experiment_server(experiment, experiment->pipeline);
    if (!server)
        return (Branches){0};
    double seconds = seconds_for_probes + (times_as_long_with_probes * experiment->forced.seconds);
    Branches branches =
        branches_of_run(experiment->forced.lab, server, &experiment->module, seconds, experiment->arena);
    Text others[GENERATED_SAMPLES + 1] = {[GENERATED_SAMPLES] = controls->passing};
    for (size_t i = 0; i < GENERATED_SAMPLES; i++)
        others[i] = controls->generated[i].module;
    branches_rate(server, branches, others, COUNT_OF(others), seconds, experiment->arena);
    if (branches.count)
        qsort(branches.items, branches.count, sizeof(Branch), compare_branches);
    return branches;
}

static bool is_in(const Branch *branch, const char *function) {
    return function && strcmp(branch->function.symbol->name, function) == 0;
}

static double share(size_t part, size_t whole) {
    return whole ? (double)part / (double)whole : 0;
}

/* A helper that copies no flags cures every bug that keeps one, a constant folder that gives another constant
 * hides nearly any bug, and so does a cost that is too high. */
static bool only_serves(Symbol *symbol, const Fault *fault) {
    if (fault->analysis.is_wrong_alone && (symbol_is(symbol, NAMES_CONSTANT_FOLDER, NULL) ||
                                           strcmp(symbol->name, fault->analysis.function) == 0))
        return false;
    return symbol_is(symbol, NAMES_HELPER, NULL) || symbol_is(symbol, NAMES_CONSTANT_FOLDER, NULL) ||
           symbol_is(symbol, NAMES_PLANNER, NULL);
}

static bool wants_try(size_t number, size_t cures, size_t in_helpers) {
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (number < stages[i].tries &&
            cures - (stages[i].counts_helpers ? 0 : in_helpers) < stages[i].wanted)
            return true;
    return false;
}

/* A common fold has no rare branch, so the function that last changed the IR always gets some tries. Each try
 * of a hang takes its whole time. */
static RankedCures try_branches(Experiment *experiment, Branches branches, Controls *controls,
                                const Fault *fault, double deadline) {
    RankedCures cures = {0};
    size_t most = experiment->finding->kind == FAILURE_HANG ? TRIES_FOR_A_HANG : SIZE_MAX;
    size_t in_helpers = 0;
    size_t in_last_change = 0;
    for (size_t i = 0; i < branches.count && clock_now() < deadline; i++) {
        const Branch *branch = &branches.items[i];
        bool is_due = i < most && wants_try(i, cures.count, in_helpers);
        if (!is_due &&
            !(is_in(branch, fault->location.place.function) && in_last_change++ < TRIES_IN_LAST_CHANGE))
            continue;
        if (!experiment_is_cured_by(experiment, &branch->cure))
            continue;
        in_helpers += only_serves(branch->function.symbol, fault);
        SideEffects effects = sample_under(&controls->near_misses, experiment, &branch->cure);
        double cost = log2(places_that_tie + (double)i) +
                      (cost_of_side_effects *
                       (share(effects.disturbed, effects.changed) + share(effects.missed, effects.failing)));
        VEC_PUSH(experiment->arena, &cures, (RankedCure){branch, .cost = cost});
    }
    return cures;
}

/* The function that calls a pass's folds. */
static bool is_in_driver(const Branch *branch) {
    return string_ends_with(branch->function.symbol->name, "::run");
}

static double cost_of_function(RankedCures cures, const Branch *branch, const Fault *fault) {
    double least = INFINITY;
    double count = 0;
    for (const RankedCure *cure = cures.items; cure < cures.items + cures.count; cure++)
        if (is_in(cure->branch, branch->function.symbol->name)) {
            least = fmin(least, cure->cost);
            count++;
        }
    const Location *location = &fault->location;
    bool made_last_change = is_in(branch, location->place.function) ||
                            (location->callers.count && is_in(branch, location->callers.items[0]));
    return least - log2(count) + (is_in_driver(branch) ? cost_of_driver : 0) -
           (made_last_change ? gain_of_last_change : 0) -
           (fault->analysis.is_wrong_alone && is_in(branch, fault->analysis.function) ? gain_of_wrong_analysis
                                                                                      : 0) +
           (only_serves(branch->function.symbol, fault) ? cost_of_helper : 0);
}

static int compare_cures(const void *one, const void *other) {
    const RankedCure *first = one;
    const RankedCure *second = other;
    if (first->function_cost != second->function_cost)
        return first->function_cost < second->function_cost ? -1 : 1;
    int by_name = strcmp(first->branch->function.symbol->name, second->branch->function.symbol->name);
    return by_name ? by_name : (first->cost > second->cost) - (first->cost < second->cost);
}

static bool is_suspected(const Diagnosis *diagnosis, const char *function) {
    for (size_t i = 0; i < diagnosis->suspects.count; i++)
        if (strcmp(diagnosis->suspects.items[i].place.function, function) == 0)
            return true;
    return false;
}

static void suspect(Diagnosis *diagnosis, LabFunction function, const Cure *cure, Arena *arena) {
    Symbol *symbol = function.symbol;
    if (!symbol || diagnosis->suspects.count == MOST_SUSPECTS || is_suspected(diagnosis, symbol->name))
        return;
    VEC_PUSH(arena, &diagnosis->of_suspects, *cure);
    VEC_PUSH(arena, &diagnosis->suspects,
             (Suspect){source_place(function.image->table, symbol, symbol->address + cure->offset, arena),
                       symbol_is(symbol, NAMES_ANALYSIS, NULL) ? SUSPECT_ANALYSIS : SUSPECT_FOLD});
}

static void rank(RankedCures cures, const Fault *fault) {
    for (size_t i = 0; i < cures.count; i++)
        cures.items[i].function_cost = cost_of_function(cures, cures.items[i].branch, fault);
    qsort(cures.items, cures.count, sizeof(RankedCure), compare_cures);
}

static bool is_narrow_cure(const Branch *branch, const Fault *fault, Controls *controls,
                           Experiment *experiment) {
    return !only_serves(branch->function.symbol, fault) &&
           controls_are_spared(controls, experiment, &branch->cure);
}

/* The best of the first suspect's cures, and the best of each other suspect. */
static void add_cures(Diagnosis *diagnosis, RankedCures cures, const Fault *fault, Controls *controls,
                      Experiment *experiment, Arena *arena) {
    const char *first = cures.items[0].branch->function.symbol->name;
    for (size_t i = 0; i < cures.count && i < MOST_NARROWEST && is_in(cures.items[i].branch, first); i++) {
        const Cure *cure = &cures.items[i].branch->cure;
        const Branch *branch = cures.items[i].branch;
        /* A plugin has so few folds that one may do most of its work. Turning off that one leaves the pass
         * on. */
        bool is_one_fold = !i && branch->function.image->table->is_plugin && !is_in_driver(branch) &&
                           !only_serves(branch->function.symbol, fault);
        bool is_narrow = is_one_fold || is_narrow_cure(branch, fault, controls, experiment);
        diagnosis->is_narrow = i ? diagnosis->is_narrow : is_narrow;
        if (is_narrow == diagnosis->is_narrow)
            VEC_PUSH(arena, &diagnosis->narrowest, *cure);
    }
    for (size_t k = 1; diagnosis->is_narrow && k < diagnosis->suspects.count; k++) {
        const RankedCure *best = cures.items;
        while (!is_in(best->branch, diagnosis->suspects.items[k].place.function))
            best++;
        if (is_narrow_cure(best->branch, fault, controls, experiment))
            VEC_PUSH(arena, &diagnosis->runners_up, best->branch->cure);
    }
}

/* Whatever stops a vectorizer cures all its bugs. So its cures count only if they leave the rest of its work
 * alone, as long as any does. */
static RankedCures narrow_ones(RankedCures cures, const Fault *fault, Controls *controls,
                               Experiment *experiment) {
    enum { MOST_LOOKED_AT = 8 };
    RankedCures narrow = {0};
    for (size_t i = 0; i < cures.count && i < MOST_LOOKED_AT; i++)
        if (is_narrow_cure(cures.items[i].branch, fault, controls, experiment))
            VEC_PUSH(experiment->arena, &narrow, cures.items[i]);
    return narrow.count ? narrow : cures;
}

static Branches those_that_plan(Branches branches, bool plans, Arena *arena) {
    Branches chosen = {0};
    for (size_t i = 0; i < branches.count; i++)
        if (symbol_is(branches.items[i].function.symbol, NAMES_PLANNER, NULL) == plans)
            VEC_PUSH(arena, &chosen, branches.items[i]);
    return chosen;
}

/* A branch that decides whether vectorizing pays cures any bug, so it is the last resort, and is never
 * narrow. */
static Diagnosis diagnose(Experiment *experiment, const char *pass, const Fault *fault, double deadline,
                          Arena *arena) {
    Controls controls = controls_for(experiment, pass);
    bool rebuilds = pass_named(pass) && pass_named(pass)->rebuilds;
    Branches branches = rarest_first(experiment, &controls);
    RankedCures cures =
        try_branches(experiment, rebuilds ? those_that_plan(branches, false, experiment->arena) : branches,
                     &controls, fault, deadline);
    if (rebuilds && !cures.count)
        cures = try_branches(experiment, those_that_plan(branches, true, experiment->arena), &controls, fault,
                             deadline);
    if (!cures.count)
        return (Diagnosis){.why_none = "no single branch was found that switches the failure off"};
    rank(cures, fault);
    cures = rebuilds ? narrow_ones(cures, fault, &controls, experiment) : cures;
    Diagnosis diagnosis = {0};
    for (size_t i = 0; i < cures.count; i++)
        suspect(&diagnosis, cures.items[i].branch->function, &cures.items[i].branch->cure, arena);
    add_cures(&diagnosis, cures, fault, &controls, experiment, arena);
    /* One fault of a vectorizer is reached by many paths, and no single branch lies on them all. */
    for (; rebuilds && diagnosis.runners_up.count; diagnosis.runners_up.count--)
        VEC_PUSH(arena, &diagnosis.narrowest, diagnosis.runners_up.items[diagnosis.runners_up.count - 1]);
    return diagnosis;
}

static Diagnosis recall(Experiment *experiment, const Identity *known, Arena *arena) {
    Diagnosis diagnosis = {.narrowest = known->cures, known->is_narrow, known->runners_up};
    const LabServer *server = experiment_server(experiment, experiment->pipeline);
    const Cures lists[] = {known->cures, known->runners_up};
    for (const Cures *list = lists; server && list < lists + COUNT_OF(lists); list++)
        for (const Cure *cure = list->items; cure < list->items + list->count; cure++)
            if (experiment_is_cured_by(experiment, cure))
                suspect(&diagnosis, lab_function_of(experiment->forced.lab, server, cure), cure, arena);
    return diagnosis;
}

/* A function that lacks a check may have no branch that mends it, while its caller can ignore what it says.
 * One that is private to its file comes first, since a fault in a shared one would show in other folds too.
 */
static SourcePlace overruled_callee(Experiment *experiment, const Diagnosis *diagnosis, Arena *arena) {
    const LabServer *server = experiment_server(experiment, experiment->pipeline);
    LabFunction best = {0};
    for (size_t i = 0; server && i < diagnosis->narrowest.count; i++) {
        LabFunction asked = branches_asked_by(experiment->forced.lab, server, &diagnosis->narrowest.items[i],
                                              experiment->arena);
        if (asked.symbol && !symbol_is(asked.symbol, NAMES_HELPER, NULL) &&
            !symbol_is(asked.symbol, NAMES_MATCHER, NULL) && !is_suspected(diagnosis, asked.symbol->name) &&
            (!best.symbol ||
             (symbol_is(asked.symbol, NAMES_PRIVATE, NULL) && !symbol_is(best.symbol, NAMES_PRIVATE, NULL))))
            best = asked;
    }
    return best.symbol ? source_place(best.image->table, best.symbol, best.symbol->address, arena)
                       : (SourcePlace){0};
}

/* It comes last. If there is no room, a function that is only on the way gives up its place. */
static void add_callee(Diagnosis *diagnosis, SourcePlace callee, Arena *arena) {
    if (!callee.function || is_suspected(diagnosis, callee.function))
        return;
    Suspect *suspects = diagnosis->suspects.items;
    for (size_t i = MOST_SUSPECTS - 1; i && diagnosis->suspects.count == MOST_SUSPECTS; i--)
        if (cause_is_generic(suspects[i].place.function))
            memmove(&suspects[i], &suspects[i + 1], (--diagnosis->suspects.count - i) * sizeof *suspects);
    if (diagnosis->suspects.count < MOST_SUSPECTS)
        VEC_PUSH(arena, &diagnosis->suspects, (Suspect){callee, SUSPECT_CALLEE});
}

Diagnosis cures_find(const Triage *triage, const Finding *finding, const char *pass, const Fault *fault,
                     const Identity *known, Arena *arena) {
    cpu_set_t usual = tracee_share_processor();
    Arena scratch = {0};
    Error error = {.arena = &scratch};
    Experiment experiment;
    bool is_open = experiment_open(&experiment, triage, finding, &error);
    Diagnosis diagnosis = is_open && known ? recall(&experiment, known, arena) : (Diagnosis){0};
    if (!is_open)
        diagnosis.why_none = arena_string(arena, error.message);
    else if (!diagnosis.suspects.count)
        diagnosis = diagnose(&experiment, pass, fault, clock_now() + most_seconds, arena);
    SourcePlace callee = is_open ? overruled_callee(&experiment, &diagnosis, arena) : (SourcePlace){0};
    arena_free(&scratch);
    tracee_restore_processors(&usual);
    SourcePlace last = fault->location.place;
    if (last.function && diagnosis.suspects.count < MOST_SUSPECTS && !is_suspected(&diagnosis, last.function))
        VEC_PUSH(arena, &diagnosis.suspects, (Suspect){last, SUSPECT_LAST_CHANGE});
    add_callee(&diagnosis, callee, arena);
    return diagnosis;
}

Diagnosis cures_of_original(Experiment *experiment, const char *pass, double deadline) {
    cpu_set_t usual = tracee_share_processor();
    Diagnosis diagnosis = diagnose(experiment, pass, &(Fault){0}, deadline, experiment->arena);
    tracee_restore_processors(&usual);
    return diagnosis;
}
