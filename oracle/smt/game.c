/* The adversary picks the input and the target's freezes. The source answers with its freezes; the adversary
 * picks for each use in the target; and the source answers for each of its own uses.
 *
 * We keep a list of the source's answers, as terms, and ask Z3 for a case that defeats them all. If there is
 * none, the refinement holds. If there is, either some new answer meets it and joins the list, or none does
 * and it is a counterexample.
 *
 * A freeze must not depend on what the adversary picks later. So answers are kept in plans: all in one plan
 * freeze alike, and each plan is attacked with its own copy of the target's picks. */
#include "oracle/smt/game.h"

#include "oracle/smt/instance.h"

enum { MAX_ROUNDS = 48, MAX_PLANS = 8 };

typedef struct {
    /* A term for each lasting pick, and NULL for the rest; or NULL if answers may freeze as they like. */
    Term *freezes;
    Terms copies;  /* of the target's picks for each use */
    Term defeated; /* every answer in the plan fails */
} Plan;

typedef struct {
    Guesses guesses;
    /* The target's picks for each use, if the source has freezes that they must not reach. */
    Terms late_picks;
    VEC(Plan) plans;
} Demand;

typedef struct {
    Smt *smt;
    Term assumptions;
    Guesses excuse;
    Term unexcused; /* no answer so far makes the source undefined */
    Assignments *counterexample;
} Game;

static Term fails(const Smt *smt, const Guesses *guesses, const Terms *instance) {
    return term_not(smt, term_substitute(smt, guesses->formula, &guesses->picks, instance));
}

static void add_answer(const Smt *smt, const Demand *demand, Plan *plan, const Terms *instance) {
    plan->defeated = term_and(
        smt, plan->defeated,
        term_substitute(smt, fails(smt, &demand->guesses, instance), &demand->late_picks, &plan->copies));
}

static Term *freezes_of(Smt *smt, const Demand *demand, const Terms *instance, const Assignment *assignment) {
    Term *freezes = ARENA_NEW(smt->arena, Term, instance->count);
    Terms values = {0};
    for (size_t i = 0; i < demand->late_picks.count; i++) {
        Term late = demand->late_picks.items[i];
        VEC_PUSH(smt->arena, &values,
                 assignment ? assignment_value(smt, assignment, late) : bv_like(smt, late, 0));
    }
    for (size_t i = 0; i < instance->count; i++)
        if (pick_of(smt, demand->guesses.picks.items[i])->lasting)
            freezes[i] = term_substitute(smt, instance->items[i], &demand->late_picks, &values);
    return freezes;
}

/* A freeze in `instance` that depends on a late pick gets that pick's value under `assignment` instead. */
static void add_plan(Smt *smt, Demand *demand, const Terms *instance, const Assignment *assignment) {
    Plan plan = {.defeated = smt->yes, .copies = demand->late_picks};
    Terms answer = {ARENA_COPY(smt->arena, Term, instance->items, instance->count), instance->count,
                    instance->count};
    if (demand->late_picks.count)
        plan.freezes = freezes_of(smt, demand, instance, assignment);
    for (size_t i = 0; plan.freezes && i < answer.count; i++)
        answer.items[i] = plan.freezes[i] ? plan.freezes[i] : answer.items[i];
    if (demand->plans.count) {
        plan.copies = (Terms){0};
        for (size_t i = 0; i < demand->late_picks.count; i++)
            VEC_PUSH(smt->arena, &plan.copies,
                     term_variable(smt, "copy", term_width(smt, demand->late_picks.items[i])));
    }
    add_answer(smt, demand, &plan, &answer);
    VEC_PUSH(smt->arena, &demand->plans, plan);
}

static Demand demand_new(Smt *smt, Term formula) {
    Demand demand = {.guesses = guesses_for(smt, formula, smt->yes)};
    bool freezes = false;
    for (size_t i = 0; i < demand.guesses.picks.count; i++)
        freezes |= pick_of(smt, demand.guesses.picks.items[i])->lasting;
    for (size_t i = 0; freezes && i < demand.guesses.opposing.count; i++)
        if (!demand.guesses.opposing.items[i]->lasting)
            VEC_PUSH(smt->arena, &demand.late_picks, demand.guesses.opposing.items[i]->variable);
    add_plan(smt, &demand, &demand.guesses.instances.items[0], NULL);
    return demand;
}

static Term defeated(const Smt *smt, const Demand *demand) {
    Term all = smt->yes;
    for (size_t i = 0; i < demand->plans.count; i++)
        all = term_and(smt, all, demand->plans.items[i].defeated);
    return all;
}

/* The assignment as one plan sees it. */
static Assignment view_of(const Smt *smt, const Demand *demand, const Plan *plan,
                          const Assignment *assignment) {
    Terms values = {0};
    for (size_t i = 0; i < plan->copies.count; i++)
        VEC_PUSH(smt->arena, &values, assignment_value(smt, assignment, plan->copies.items[i]));
    return assignment_with(smt, assignment, &demand->late_picks, &values);
}

/* Is there one way to freeze that answers all the views? If so, `freezes` gets its numbers. */
static QueryAnswer freeze_for_all(Smt *smt, const Demand *demand, const Assignments *views, Term *freezes) {
    const Terms *picks = &demand->guesses.picks;
    Term all = smt->yes;
    for (size_t v = 0; v < views->count; v++) {
        Terms own = {0};
        for (size_t i = 0; i < picks->count; i++)
            VEC_PUSH(smt->arena, &own,
                     pick_of(smt, picks->items[i])->lasting
                         ? picks->items[i]
                         : term_variable(smt, "own", term_width(smt, picks->items[i])));
        all = term_and(smt, all,
                       term_substitute(smt, assignment_pin(smt, &views->items[v], demand->guesses.formula),
                                       picks, &own));
    }
    Assignment found;
    QueryAnswer answer = query(smt, all, QUERY_SMALL, &found);
    for (size_t i = 0; answer == QUERY_SATISFIABLE && i < picks->count; i++)
        freezes[i] =
            pick_of(smt, picks->items[i])->lasting ? assignment_value(smt, &found, picks->items[i]) : NULL;
    return answer;
}

/* Looks for late picks that defeat `instance`, all else staying as it is, and adds them to the views. */
static void add_defeating_view(Smt *smt, const Demand *demand, const Terms *instance, Assignments *views) {
    const Assignment *base = &views->items[0];
    Term *freezes = freezes_of(smt, demand, instance, base);
    Terms answer = {0};
    for (size_t i = 0; i < instance->count; i++)
        VEC_PUSH(smt->arena, &answer, freezes[i] ? freezes[i] : instance->items[i]);
    Term formula = fails(smt, &demand->guesses, &answer);
    Terms open = {0};
    for (size_t i = 0; i < demand->late_picks.count; i++)
        VEC_PUSH(smt->arena, &open,
                 pick_new(smt, (Pick){.side = SOURCE}, term_width(smt, demand->late_picks.items[i])));
    Assignment found;
    if (query(smt, assignment_pin(smt, base, term_substitute(smt, formula, &demand->late_picks, &open)),
              QUERY_SMALL, &found) != QUERY_SATISFIABLE)
        return;
    for (size_t i = 0; i < open.count; i++)
        open.items[i] = assignment_value(smt, &found, open.items[i]);
    VEC_PUSH(smt->arena, views, assignment_with(smt, base, &demand->late_picks, &open));
}

/* No plan has an answer to its own view. Satisfiable if a new plan is made; unsatisfiable if none can be. */
static QueryAnswer make_new_plan(Smt *smt, Demand *demand, Assignments *views) {
    Terms instance;
    Assignment last = views->items[views->count - 1];
    QueryAnswer answer = instance_find(smt, &demand->guesses, &last, NULL, &instance);
    if (answer != QUERY_SATISFIABLE)
        return answer;
    add_plan(smt, demand, &instance, &last);
    add_defeating_view(smt, demand, &instance, views);
    Term *freezes = ARENA_NEW(smt->arena, Term, instance.count);
    answer = freeze_for_all(smt, demand, views, freezes);
    if (answer != QUERY_SATISFIABLE)
        return answer;
    if (demand->plans.count > 2 &&
        instance_find(smt, &demand->guesses, &last, freezes, &instance) == QUERY_SATISFIABLE)
        add_plan(smt, demand, &instance, &last);
    return demand->plans.count > MAX_PLANS ? QUERY_GAVE_UP : QUERY_SATISFIABLE;
}

/* Satisfiable if the source has an answer to the assignment, which is then on the list. */
static QueryAnswer answer_case(Game *game, Demand *demand, const Assignment *assignment) {
    Smt *smt = game->smt;
    Terms instance;
    QueryAnswer answer = game->excuse.picks.count
                             ? instance_find(smt, &game->excuse, assignment, NULL, &instance)
                             : QUERY_UNSATISFIABLE;
    if (answer == QUERY_SATISFIABLE)
        game->unexcused = term_and(smt, game->unexcused, fails(smt, &game->excuse, &instance));
    Assignments views = {0};
    for (size_t i = 0; answer == QUERY_UNSATISFIABLE && i < demand->plans.count; i++) {
        Plan *plan = &demand->plans.items[i];
        VEC_PUSH(smt->arena, &views, view_of(smt, demand, plan, assignment));
        answer = demand->guesses.picks.count
                     ? instance_find(smt, &demand->guesses, &views.items[i], plan->freezes, &instance)
                     : answer;
        if (answer == QUERY_SATISFIABLE)
            add_answer(smt, demand, plan, &instance);
    }
    if (answer == QUERY_UNSATISFIABLE && demand->late_picks.count)
        answer = make_new_plan(smt, demand, &views);
    *game->counterexample = views;
    return answer;
}

static Term for_all(const Smt *smt, const Guesses *guesses) {
    Z3_app *bound = ARENA_NEW(smt->arena, Z3_app, guesses->picks.count);
    for (size_t i = 0; i < guesses->picks.count; i++)
        bound[i] = Z3_to_app(smt->z3, guesses->picks.items[i]);
    Term body = term_not(smt, guesses->formula);
    return guesses->picks.count
               ? Z3_mk_forall_const(smt->z3, 0, (unsigned)guesses->picks.count, bound, 0, NULL, body)
               : body;
}

/* `known`, if not NULL, is a case that defeats the demand's answers. */
static QueryAnswer settle(Game *game, Demand *demand, const Assignment *known) {
    Smt *smt = game->smt;
    bool has_choice = game->excuse.picks.count || demand->guesses.picks.count;
    for (unsigned round = 0; round <= MAX_ROUNDS; round++) {
        Term attack = term_and(smt, term_and(smt, game->assumptions, game->unexcused), defeated(smt, demand));
        bool last_resort = round == MAX_ROUNDS && !demand->late_picks.count;
        Assignment assignment = known && !round ? *known : (Assignment){0};
        QueryAnswer answer = QUERY_SATISFIABLE;
        if (last_resort)
            answer =
                query(smt,
                      term_and(smt, game->assumptions,
                               term_and(smt, for_all(smt, &game->excuse), for_all(smt, &demand->guesses))),
                      QUERY_QUANTIFIED, &assignment);
        else if (!assignment.model)
            answer = query(smt, attack, QUERY_PLAIN, &assignment);
        if (answer != QUERY_SATISFIABLE)
            return answer;
        if (has_choice && !last_resort)
            instance_diversify(smt, &assignment, attack, round);
        answer = answer_case(game, demand, &assignment);
        if (answer != QUERY_SATISFIABLE)
            return answer == QUERY_UNSATISFIABLE ? QUERY_SATISFIABLE : QUERY_GAVE_UP;
    }
    return QUERY_GAVE_UP;
}

QueryAnswer game_play(Smt *smt, Term assumptions, const Refinement *refinement, Assignments *counterexample) {
    size_t count = refinement->demands.count;
    Demand *demands = ARENA_NEW(smt->arena, Demand, count);
    Term everything = smt->yes;
    Term any_defeated = smt->no;
    for (size_t i = 0; i < count; i++) {
        demands[i] = demand_new(smt, refinement->demands.items[i]);
        everything = term_and(smt, everything, refinement->demands.items[i]);
        any_defeated = term_or(smt, any_defeated, defeated(smt, &demands[i]));
    }
    Game game = {smt, assumptions, guesses_for(smt, refinement->excuse, everything),
                 .counterexample = counterexample};
    game.unexcused = fails(smt, &game.excuse, &game.excuse.instances.items[0]);
    /* An answer to a demand is of use only in a run that is not undefined, so try it as an excuse too. */
    for (size_t i = 0; i < count && game.excuse.picks.count; i++) {
        const Guesses *guesses = &demands[i].guesses;
        Term partly = term_substitute(smt, refinement->excuse, &guesses->picks, &guesses->instances.items[0]);
        if (partly != refinement->excuse)
            game.unexcused = term_and(smt, game.unexcused,
                                      term_not(smt, term_substitute(smt, partly, &game.excuse.picks,
                                                                    &game.excuse.instances.items[0])));
    }
    /* Most often the first guesses answer everything, and one query shows it. */
    Assignment first;
    QueryAnswer answer = query(smt, term_and(smt, term_and(smt, assumptions, game.unexcused), any_defeated),
                               QUERY_PLAIN, &first);
    if (answer != QUERY_SATISFIABLE)
        return answer;
    size_t start = 0;
    while (start + 1 < count && assignment_value(smt, &first, defeated(smt, &demands[start])) != smt->yes)
        start++;
    QueryAnswer overall = QUERY_UNSATISFIABLE;
    for (size_t i = 0; i < count; i++) {
        answer = settle(&game, &demands[(start + i) % count], i ? NULL : &first);
        if (answer == QUERY_SATISFIABLE)
            return answer;
        overall = answer == QUERY_GAVE_UP ? answer : overall;
    }
    return overall;
}
