/* Each check has a Z3 context of its own, so that its verdict does not depend on what was checked before. */
#include "oracle/smt/smt.h"

#include "base/clock.h"
#include "ir/float.h"
#include "oracle/smt/model.h"
#include "oracle/smt/obligations.h"

/* Does the encoding give the source all its freedom to place its locals? */
static bool places_locals_exactly(const Pair *pair) {
    for (size_t i = 0; i < pair->locals[SOURCE].count; i++)
        if (pair_local(pair, TARGET, pair->locals[SOURCE].items[i].object))
            return !pair->observes_addresses;
    return !pair->observes_addresses || pair->observes_alignment_only;
}

/* Does the solver consider inputs, or compare memory, that the source can count on not to matter? */
static bool has_spare_inputs(const Pair *pair) {
    for (size_t i = 0; i < pair->globals.count; i++)
        if (pair->globals.items[i].is_internal || pair->globals.items[i].may_share_address)
            return true;
    return pair->has_aliasing || pair->may_revive_locals[SOURCE];
}

static bool is_approximate(const Pair *pair, const Encoder *sides) {
    bool locals = pair->locals[SOURCE].count || pair->locals[TARGET].count;
    return sides[SOURCE].approximate || sides[TARGET].approximate || sides[SOURCE].abstracted ||
           sides[TARGET].abstracted || (pair->has_pointers && has_spare_inputs(pair)) ||
           pair->moves_pointers || pair->movable_calls ||
           (locals && (!places_locals_exactly(pair) || pair->has_unknown_calls ||
                       ir_type_contains(ir_entry(pair->sides[SOURCE])->result, IR_POINTER)));
}

/* Each pointer that comes in might point to an object of its own. */
static bool has_enough_objects(const Pair *pair, const Encoder *sides) {
    unsigned needed = sides[SOURCE].pointers_taken + sides[TARGET].pointers_taken;
    for (unsigned lane = 0; lane < pair->lane_count; lane++)
        needed += pair->lane_types[lane].kind == IR_POINTER;
    return !pair->has_pointers || needed < sides->environment->object_count - pair->globals.count;
}

/* If the callees in the counterexample are not tame, looks for one in which they are. */
static bool make_tame(Smt *smt, const Environment *environment, const Refinement *refinement,
                      Assignments *counterexample) {
    if (environment->tame == smt->yes ||
        assignment_value(smt, counterexample->items, environment->tame) == smt->yes)
        return true;
    Term assumptions = term_and(smt, environment->assumptions, environment->tame);
    return game_play(smt, assumptions, refinement, counterexample) == QUERY_SATISFIABLE;
}

/* Where only one side runs past the bound, it may be the only one that never ends. */
static SmtResult find_uneven_run(Smt *smt, const Encoder *sides, Arena *arena) {
    const Environment *environment = sides->environment;
    Term is_uneven = term_and(smt, term_not(smt, sides[SOURCE].undefined),
                              term_differs(smt, sides[SOURCE].exceeded, sides[TARGET].exceeded));
    Assignment found;
    if (sides[SOURCE].too_large || sides[TARGET].too_large ||
        query(smt, term_and(smt, term_and(smt, environment->assumptions, environment->tame), is_uneven),
              QUERY_PLAIN, &found) != QUERY_SATISFIABLE)
        return (SmtResult){.outcome = SMT_GAVE_UP};
    return (SmtResult){
        .outcome = SMT_SUSPECTED,
        .input = model_input(&sides[TARGET], &(Refinement){0}, &(Assignments){&found, 1, 1}, arena)};
}

static SmtResult decide(Smt *smt, Encoder *sides, SmtOptions options, Arena *arena) {
    const Environment *environment = sides->environment;
    Refinement refinement = {0};
    if (!sides[SOURCE].too_large && !sides[TARGET].too_large)
        refinement = options.source_only ? refinement_by_anything(&sides[SOURCE])
                                         : refinement_of(&sides[SOURCE], &sides[TARGET]);
    if (sides[SOURCE].too_large || sides[TARGET].too_large)
        return (SmtResult){.outcome = SMT_GAVE_UP, .why = "the formula is too large"};
    Assignments counterexample = {0};
    QueryAnswer answer = game_play(smt, environment->assumptions, &refinement, &counterexample);
    if (answer == QUERY_SATISFIABLE &&
        environment->pair->has_undef_world) /* which the evaluator cannot replay */
        return (SmtResult){.outcome = SMT_GAVE_UP, .why = "it seems to be wrong"};
    if (answer == QUERY_SATISFIABLE && !make_tame(smt, environment, &refinement, &counterexample))
        return (SmtResult){
            .outcome = SMT_GAVE_UP,
            .why =
                "it depends on a disputed rule, or on something that an unknown callee might do, which the evaluator cannot replay"};
    if (answer == QUERY_SATISFIABLE)
        return (SmtResult){.outcome = is_approximate(environment->pair, sides) ? SMT_SUSPECTED : SMT_REFUTED,
                           .input = model_input(&sides[TARGET], &refinement, &counterexample, arena)};
    if (answer == QUERY_GAVE_UP)
        return (SmtResult){.outcome = SMT_GAVE_UP, .why = "the solver ran out of time"};
    /* Without undef inputs, a proof with an undef world follows one that has checked the obligations. */
    const char *doubt =
        options.source_only || (environment->pair->has_undef_world && !environment->pair->has_undef_inputs)
            ? NULL
            : obligations_check(&sides[SOURCE], &sides[TARGET]);
    if (doubt)
        return (SmtResult){.outcome = SMT_GAVE_UP, .why = doubt};
    bool covered = has_enough_objects(environment->pair, sides) &&
                   query(smt, term_and(smt, environment->assumptions, refinement.uncovered), QUERY_PLAIN,
                         NULL) == QUERY_UNSATISFIABLE;
    Term ends = term_not(smt, term_or(smt, refinement.excuse, sides[TARGET].exceeded));
    if (!covered && !options.source_only && !environment->pair->has_undef_world &&
        refinement.uncovered != smt->no &&
        query(smt, term_and(smt, environment->assumptions, ends), QUERY_PLAIN, NULL) != QUERY_SATISFIABLE)
        return (SmtResult){.outcome = SMT_GAVE_UP,
                           .why = "no run was seen to end within the bound (see --unroll)",
                           .is_too_long = true};
    return (SmtResult){.outcome = covered ? SMT_PROVED : SMT_BOUNDED};
}

static Term has_nan_argument(const Smt *smt, const Environment *environment) {
    Term any = smt->no;
    for (unsigned lane = 0; lane < environment->pair->lane_count; lane++)
        if (environment->pair->lane_types[lane].kind == IR_FLOAT)
            any = term_or(smt, any,
                          encode_float_is(smt, environment->arguments[lane].value,
                                          IR_CLASS_QUIET_NAN | IR_CLASS_SIGNALING_NAN));
    return any;
}

SmtResult smt_check(const Pair *pair, SmtOptions options, Arena *arena) {
    Arena own = {0};
    Smt smt;
    smt_open(&smt, &own);
    query_set_budget(&smt, options.seconds,
                     options.deadline > 0 ? options.deadline : clock_now() + options.seconds);
    Environment *environment = ARENA_NEW(&own, Environment, 1);
    environment_init(environment, &smt, pair, options.fixed);
    if (options.only_nans)
        environment->assumptions =
            term_and(&smt, environment->assumptions, has_nan_argument(&smt, environment));
    Encoder *sides = ARENA_NEW(&own, Encoder, SIDES);
    for (Side side = SOURCE; side < SIDES; side++) {
        sides[side] = (Encoder){.smt = &smt,
                                .environment = environment,
                                .pair = pair,
                                .side = side,
                                .unroll = options.unroll[side],
                                .arithmetic = options.arithmetic};
        encode_side(&sides[side]);
    }
    SmtResult result =
        options.seeks_uneven_run ? find_uneven_run(&smt, sides, arena) : decide(&smt, sides, options, arena);
    result.abstracted = sides[SOURCE].abstracted || sides[TARGET].abstracted;
    result.has_polynomials = sides[SOURCE].has_polynomials || sides[TARGET].has_polynomials;
    result.seconds_spent = query_seconds_spent(&smt);
    smt_close(&smt);
    arena_free(&own);
    return result;
}
