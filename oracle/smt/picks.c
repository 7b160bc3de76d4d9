/* Finding and copying picks. Which terms vary is remembered, so that the walks stay out of the rest. */
#include "oracle/smt/picks.h"
#include "base/clock.h"

Term pick_new(Smt *smt, Pick pattern, unsigned width) {
    Pick *pick = ARENA_COPY(smt->arena, Pick, &pattern, 1);
    pick->variable = term_variable(smt, pattern.side == SOURCE ? "source" : "target", width);
    pick->matters = pattern.matters ? pattern.matters : smt->yes;
    pick->usual = pattern.usual ? pattern.usual : bv_number(smt, 0, width);
    map_put(&smt->picks, smt->arena, term_id(smt, pick->variable), pick);
    smt->pick_count++;
    return pick->variable;
}

const Pick *pick_of(const Smt *smt, Term term) {
    return map_get(&smt->picks, term_id(smt, term));
}

bool term_varies(Smt *smt, Term term) {
    Term known = smt->pick_count ? map_get(&smt->varying, term_id(smt, term)) : smt->no;
    if (known)
        return known == smt->yes;
    bool varies = pick_of(smt, term) && !pick_of(smt, term)->lasting;
    for (unsigned i = 0, count = term_arity(smt, term); i < count && !varies; i++)
        varies = term_varies(smt, term_argument(smt, term, i));
    map_put(&smt->varying, smt->arena, term_id(smt, term), term_truth(smt, varies));
    return varies;
}

Term term_may_vary(Smt *smt, Term term) {
    Term condition = term_varies(smt, term) ? map_get(&smt->maybe_varying, term_id(smt, term)) : smt->no;
    if (condition)
        return condition;
    condition = pick_of(smt, term) ? smt->yes : smt->no;
    if (term_kind(smt, term) == Z3_OP_ITE &&
        !term_varies(smt, term_argument(smt, term, 0))) { /* only one arm counts */
        Term yes = term_may_vary(smt, term_argument(smt, term, 1));
        Term no = term_may_vary(smt, term_argument(smt, term, 2));
        condition = yes == smt->yes && no == smt->no ? term_argument(smt, term, 0)
                                                     : term_if(smt, term_argument(smt, term, 0), yes, no);
    } else {
        for (unsigned i = 0, count = term_arity(smt, term); i < count; i++)
            condition = term_or(smt, condition, term_may_vary(smt, term_argument(smt, term, i)));
    }
    map_put(&smt->maybe_varying, smt->arena, term_id(smt, term), condition);
    return condition;
}

static void collect(Smt *smt, Term term, bool lasting_too, Map *seen, Arena *arena, Picks *picks) {
    if (!smt->pick_count || map_get(seen, term_id(smt, term)) || (!lasting_too && !term_varies(smt, term)))
        return;
    map_put(seen, arena, term_id(smt, term), term);
    if (pick_of(smt, term))
        VEC_PUSH(arena, picks, pick_of(smt, term));
    for (unsigned i = 0, count = term_arity(smt, term); i < count; i++)
        collect(smt, term_argument(smt, term, i), lasting_too, seen, arena, picks);
}

void picks_collect(Smt *smt, Term term, Map *seen, Picks *picks) {
    collect(smt, term, true, seen, smt->arena, picks);
}

Picks picks_in(Smt *smt, Term term, Arena *arena) {
    Picks picks = {0};
    collect(smt, term, true, &(Map){0}, arena, &picks);
    return picks;
}

static Picks varying_picks(Smt *smt, const Lane *lanes, unsigned count, Arena *arena) {
    Map seen = {0};
    Picks picks = {0};
    for (unsigned lane = 0; lane < count; lane++) {
        collect(smt, lanes[lane].value, false, &seen, arena, &picks);
        collect(smt, lanes[lane].poison, false, &seen, arena, &picks);
        if (lanes[lane].number)
            collect(smt, lanes[lane].number, false, &seen, arena, &picks);
    }
    return picks;
}

/* Does the term have one value if all its picks are as usual, and another if each is the opposite? */
static Term differs_at_extremes(Smt *smt, Term term) {
    if (clock_now() > smt->deadline) /* the encoder gives up */
        return smt->no;
    Arena scratch = {0};
    Picks picks = varying_picks(smt, &(Lane){.value = term, .poison = smt->no}, 1, &scratch);
    Terms variables = {0};
    Terms usual = {0};
    Terms opposite = {0};
    for (size_t i = 0; i < picks.count; i++) {
        VEC_PUSH(smt->arena, &variables, picks.items[i]->variable);
        VEC_PUSH(smt->arena, &usual, picks.items[i]->usual);
        VEC_PUSH(smt->arena, &opposite, BV(not, picks.items[i]->usual));
    }
    arena_free(&scratch);
    Term settled = term_substitute(smt, term, &variables, &usual);
    return term_or(smt, term_differs(smt, settled, term_substitute(smt, term, &variables, &opposite)),
                   term_differs(smt, settled, term));
}

Term term_surely_varies(Smt *smt, Term term) {
    if (!term_varies(smt, term) || pick_of(smt, term))
        return term_may_vary(smt, term);
    if (term_kind(smt, term) != Z3_OP_ITE || term_varies(smt, term_argument(smt, term, 0)))
        return differs_at_extremes(smt, term);
    Term known = map_get(&smt->surely_varying, term_id(smt, term));
    if (!known) {
        Term yes = term_surely_varies(smt, term_argument(smt, term, 1));
        Term no = term_surely_varies(smt, term_argument(smt, term, 2));
        known = yes == smt->yes && no == smt->no ? term_argument(smt, term, 0)
                                                 : term_if(smt, term_argument(smt, term, 0), yes, no);
        map_put(&smt->surely_varying, smt->arena, term_id(smt, term), known);
    }
    return known;
}

void lanes_note_use(Smt *smt, const Lane *lanes, unsigned count, uint64_t use) {
    Arena scratch = {0};
    Picks picks =
        smt->pick_count <= SMT_MAX_ROUTED_PICKS ? varying_picks(smt, lanes, count, &scratch) : (Picks){0};
    for (size_t i = 0; i < picks.count; i++) {
        Pick *pick = map_get(&smt->picks, term_id(smt, picks.items[i]->variable));
        pick->route = ARENA_COPY(smt->arena, Route, (&(Route){pick->route, use}), 1);
    }
    arena_free(&scratch);
}

Lane *lanes_copy(Smt *smt, const Lane *lanes, unsigned count, CopyKind kind) {
    Lane *copy = ARENA_COPY(smt->arena, Lane, lanes, count);
    if (smt->pick_count > SMT_MAX_PICKS) /* the encoder gives up */
        return copy;
    Arena scratch = {0};
    Picks picks = varying_picks(smt, lanes, count, &scratch);
    Terms from = {0};
    Terms to = {0};
    for (size_t i = 0; i < picks.count; i++) {
        Pick pattern = *picks.items[i];
        pattern.lasting = kind == COPY_FROZEN;
        VEC_PUSH(&scratch, &from, pattern.variable);
        VEC_PUSH(&scratch, &to,
                 kind == COPY_SETTLED ? pattern.usual
                                      : pick_new(smt, pattern, term_width(smt, pattern.variable)));
    }
    for (unsigned lane = 0; picks.count && lane < count; lane++) {
        Term *parts[] = {&copy[lane].value, &copy[lane].poison, &copy[lane].number};
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            if (*parts[i] && term_varies(smt, *parts[i]))
                *parts[i] = term_substitute(smt, *parts[i], &from, &to);
    }
    arena_free(&scratch);
    return copy;
}

Lane lane_if(const Smt *smt, Term condition, Lane yes, Lane no) {
    Lane lane = {term_if(smt, condition, yes.value, no.value), term_if(smt, condition, yes.poison, no.poison),
                 NULL};
    if (yes.number || no.number)
        lane.number =
            term_if(smt, condition, yes.number ? yes.number : yes.value, no.number ? no.number : no.value);
    return lane;
}
