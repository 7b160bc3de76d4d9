/* Three sources of guesses. Alignment: where source and target compute alike, by shape or by name, the source
 * picks as the target does. Inversion: solve a comparison for a pick. And corner values. */
#include "oracle/smt/guesses.h"

#include "ir/float.h"

enum { MAX_INVERSIONS = 48, MAX_INVERSION_STEPS = 600, MAX_BYSTANDERS = 200, MAX_UNIFORM = 3, CORNERS = 5 };
enum { HAS_SOURCE = 1, HAS_TARGET = 2 };

/* What is known of a subterm. Two have the same shape if they differ only in which picks of one origin they
 * hold. */
typedef struct {
    uint64_t shape;
    unsigned sides;
} Facts;

/* The target's subterms of one shape, handed out in turn. */
typedef struct {
    Terms terms;
    size_t next;
} Twins;

typedef struct {
    Smt *smt;
    Guesses *guesses;
    Map facts, twins, indices;
    Terms goals; /* what the source's terms are compared with */
    unsigned steps;
} Guesser;

static bool commutes(Z3_decl_kind kind) {
    return kind == Z3_OP_BADD || kind == Z3_OP_BMUL || kind == Z3_OP_BAND || kind == Z3_OP_BOR ||
           kind == Z3_OP_BXOR || kind == Z3_OP_EQ;
}

static const Facts *facts_of(Guesser *guesser, Term term) {
    Smt *smt = guesser->smt;
    Facts *facts = map_get(&guesser->facts, term_id(smt, term));
    if (facts)
        return facts;
    facts = ARENA_NEW(smt->arena, Facts, 1);
    const Pick *pick = pick_of(smt, term);
    bool any_order = commutes(term_kind(smt, term));
    for (unsigned i = 0, count = term_arity(smt, term); i < count; i++) {
        const Facts *part = facts_of(guesser, term_argument(smt, term, i));
        facts->shape = any_order ? facts->shape + part->shape : hash_combine(facts->shape, part->shape);
        facts->sides |= part->sides;
    }
    facts->shape = hash_combine(
        facts->shape, Z3_get_func_decl_id(smt->z3, Z3_get_app_decl(smt->z3, Z3_to_app(smt->z3, term))));
    if (pick)
        *facts = (Facts){hash_combine(hash_combine(pick->origin, pick->lasting), term_width(smt, term)),
                         pick->side == SOURCE ? HAS_SOURCE : HAS_TARGET};
    map_put(&guesser->facts, smt->arena, term_id(smt, term), facts);
    if (facts->sides == HAS_TARGET) {
        Twins *twins = map_get(&guesser->twins, facts->shape);
        if (!twins)
            map_put(&guesser->twins, smt->arena, facts->shape, twins = ARENA_NEW(smt->arena, Twins, 1));
        VEC_PUSH(smt->arena, &twins->terms, term);
    }
    if (!(facts->sides & HAS_SOURCE) && !pick && term_width(smt, term) &&
        guesser->guesses->bystanders.count < MAX_BYSTANDERS)
        VEC_PUSH(smt->arena, &guesser->guesses->bystanders, term);
    return facts;
}

static bool has_picks(Guesser *guesser, Term term) {
    return facts_of(guesser, term)->sides & HAS_SOURCE;
}

static const size_t *index_of(const Guesser *guesser, Term term) {
    return map_get(&guesser->indices, term_id(guesser->smt, term));
}

/* Binds the picks of `term` to those of `twin`, which has its shape. With no twin, looks for one for each
 * part. */
static void align(Guesser *guesser, Term term, Term twin, Map *seen, Term *instance) {
    Smt *smt = guesser->smt;
    if (!has_picks(guesser, term) || map_get(seen, term_id(smt, term)))
        return;
    map_put(seen, smt->arena, term_id(smt, term), term);
    Twins *twins = twin ? NULL : map_get(&guesser->twins, facts_of(guesser, term)->shape);
    if (twins)
        twin = twins->terms.items[twins->next++ % twins->terms.count];
    if (index_of(guesser, term) && twin)
        instance[*index_of(guesser, term)] = twin;
    unsigned count = term_arity(smt, term);
    bool swapped = twin && count == 2 &&
                   facts_of(guesser, term_argument(smt, term, 0))->shape !=
                       facts_of(guesser, term_argument(smt, twin, 0))->shape;
    for (unsigned i = 0; i < count; i++) {
        Term part = term_argument(smt, term, i);
        Term other =
            twin && term_arity(smt, twin) == count ? term_argument(smt, twin, swapped ? 1 - i : i) : NULL;
        align(guesser, part,
              other && facts_of(guesser, other)->shape == facts_of(guesser, part)->shape ? other : NULL, seen,
              instance);
    }
}

static IrBits odd_inverse(IrBits odd) {
    IrBits inverse = odd;
    for (unsigned i = 0; i < 6; i++) /* each step of Newton's method doubles the correct bits */
        inverse *= 2 - (odd * inverse);
    return inverse;
}

/* What operand `i` should be for the term to equal `goal`, if it can; or NULL. */
static Term operand_goal(Smt *smt, Term term, unsigned i, Term goal) {
    unsigned count = term_arity(smt, term);
    Term other = count == 2 ? term_argument(smt, term, 1 - i) : NULL;
    unsigned width = term_width(smt, term_argument(smt, term, i));
    Z3_func_decl declaration = Z3_get_app_decl(smt->z3, Z3_to_app(smt->z3, term));
    switch (term_kind(smt, term)) {
    case Z3_OP_BADD:
        return other ? BV(sub, goal, other) : NULL;
    case Z3_OP_BSUB:
        return i ? BV(sub, other, goal) : BV(add, goal, other);
    case Z3_OP_BXOR:
        return other ? BV(xor, goal, other) : NULL;
    case Z3_OP_BNOT:
        return BV(not, goal);
    case Z3_OP_BNEG:
        return BV(neg, goal);
    case Z3_OP_BMUL: {
        IrBits factor = other && width <= 128 && term_is_constant(smt, other) ? term_bits(smt, other) : 0;
        unsigned twos = ir_count_ones(~factor & (factor - 1)) % 128;
        return factor ? BV(mul, BV(lshr, goal, bv_like(smt, goal, twos)),
                           bv_like(smt, goal, odd_inverse(factor >> twos)))
                      : goal;
    }
    case Z3_OP_BSHL:
        return i ? NULL : BV(lshr, goal, other);
    case Z3_OP_BLSHR:
    case Z3_OP_BASHR:
        return i ? NULL : BV(shl, goal, other);
    case Z3_OP_BUDIV:
        return i ? NULL : BV(mul, goal, other);
    case Z3_OP_SIGN_EXT:
        return bv_resize(smt, goal, width);
    case Z3_OP_EXTRACT:
        return BV(shl, bv_resize(smt, goal, width),
                  bv_number(smt, (unsigned)Z3_get_decl_int_parameter(smt->z3, declaration, 1), width));
    case Z3_OP_CONCAT: {
        unsigned lowest = 0;
        for (unsigned later = i + 1; later < count; later++)
            lowest += term_width(smt, term_argument(smt, term, later));
        return bv_slice(smt, goal, lowest, width);
    }
    default: /* such as and, or, and the arms of a choice */
        return width == term_width(smt, goal) ? goal : NULL;
    }
}

static void invert(Guesser *guesser, Term term, Term goal) {
    Smt *smt = guesser->smt;
    if (!has_picks(guesser, term) || guesser->guesses->inversions.count == MAX_INVERSIONS ||
        ++guesser->steps > MAX_INVERSION_STEPS)
        return;
    if (index_of(guesser, term)) {
        Inversion found = {*index_of(guesser, term), goal};
        for (size_t i = 0; i < guesser->guesses->inversions.count; i++)
            if (guesser->guesses->inversions.items[i].pick == found.pick &&
                guesser->guesses->inversions.items[i].term == goal)
                return;
        VEC_PUSH(smt->arena, &guesser->guesses->inversions, found);
    }
    for (unsigned i = 0, count = term_arity(smt, term); i < count; i++) {
        Term part_goal =
            has_picks(guesser, term_argument(smt, term, i)) ? operand_goal(smt, term, i, goal) : NULL;
        if (part_goal)
            invert(guesser, term_argument(smt, term, i), part_goal);
    }
}

static void invert_comparisons(Guesser *guesser, Term term, Map *seen) {
    Smt *smt = guesser->smt;
    if (!has_picks(guesser, term) || map_get(seen, term_id(smt, term)))
        return;
    map_put(seen, smt->arena, term_id(smt, term), term);
    Z3_decl_kind kind = term_kind(smt, term);
    bool compares = (kind == Z3_OP_EQ || (kind >= Z3_OP_ULEQ && kind <= Z3_OP_SGT)) &&
                    term_width(smt, term_argument(smt, term, 0));
    for (unsigned i = 0; compares && i < 2; i++) {
        Term goal = term_argument(smt, term, 1 - i);
        invert(guesser, term_argument(smt, term, i), goal);
        if (kind == Z3_OP_EQ && !has_picks(guesser, goal) && !term_is_constant(smt, goal))
            VEC_PUSH(smt->arena, &guesser->goals, goal);
    }
    /* From the right, where the comparison with the target's result is. */
    for (unsigned i = term_arity(smt, term); i--;)
        invert_comparisons(guesser, term_argument(smt, term, i), seen);
}

static Term corner(const Smt *smt, Term pick, unsigned which) {
    IrBits sign = ir_sign_bit(term_width(smt, pick));
    const IrBits corners[CORNERS] = {0, ~(IrBits)0, 1, sign, sign - 1};
    return bv_like(smt, pick, corners[which]);
}

/* The target's picks that stand for the same thing. */
static Terms counterparts(Smt *smt, const Guesses *guesses, Term variable, bool same_origin) {
    Terms found = {0};
    for (size_t i = 0; i < guesses->opposing.count; i++) {
        const Pick *other = guesses->opposing.items[i];
        if ((other->origin == pick_of(smt, variable)->origin) == same_origin &&
            term_width(smt, other->variable) == term_width(smt, variable))
            VEC_PUSH(smt->arena, &found, other->variable);
    }
    return found;
}

/* The `n`-th counterpart, or failing that the usual value, for each pick. */
static Terms uniform_instance(Smt *smt, const Guesses *guesses, size_t n) {
    Terms instance = {0};
    for (size_t i = 0; i < guesses->picks.count; i++) {
        const Pick *pick = pick_of(smt, guesses->picks.items[i]);
        Terms options = counterparts(smt, guesses, pick->variable, true);
        if (!options.count && pick->origin <= PICK_FREEZE)
            options = counterparts(smt, guesses, pick->variable, false);
        Term usual = pick_of(smt, pick->usual) ? corner(smt, pick->variable, 0) : pick->usual;
        VEC_PUSH(smt->arena, &instance,
                 options.count && pick->origin != PICK_COIN ? options.items[n % options.count] : usual);
    }
    return instance;
}

/* Twice the length of the longest common subsequence, less the length of `other`. */
static int route_likeness(const Route *one, const Route *other) {
    enum { LONGEST = 24 };
    int common[LONGEST + 1] = {0};
    int length = 0;
    for (; other && length < LONGEST; other = other->earlier, length++) {
        int diagonal = 0;
        const Route *step = one;
        for (unsigned i = 1; i <= LONGEST; i++, step = step ? step->earlier : NULL) {
            int above = common[i];
            common[i] = common[i - 1] > above ? common[i - 1] : above;
            common[i] = step && step->use == other->use ? diagonal + 1 : common[i];
            diagonal = above;
        }
    }
    return (2 * common[LONGEST]) - length;
}

/* The optimizer keeps most names, so a pick's best counterpart is often the one that took much the same
 * route. */
static Terms routed_instance(Smt *smt, const Guesses *guesses, Terms instance) {
    enum { MAX_COMPARISONS = 20000 };
    instance.items = ARENA_COPY(smt->arena, Term, instance.items, instance.count);
    for (size_t i = 0; i < instance.count && i * guesses->opposing.count < MAX_COMPARISONS; i++) {
        const Pick *pick = pick_of(smt, guesses->picks.items[i]);
        Terms options = counterparts(smt, guesses, pick->variable, true);
        int best = -1;
        for (size_t n = 0; n < options.count; n++) {
            int likeness = route_likeness(pick->route, pick_of(smt, options.items[n])->route);
            instance.items[i] = likeness > best ? options.items[n] : instance.items[i];
            best = likeness > best ? likeness : best;
        }
    }
    return instance;
}

/* The NaN of that width which has the same sign and the same first bits of its payload. */
static Term nan_of_width(const Smt *smt, Term nan, unsigned width) {
    unsigned given = ir_fraction_width(term_width(smt, nan));
    unsigned wanted = ir_fraction_width(width);
    Term padded = bv_join(smt, bv_slice(smt, nan, 0, given), bv_number(smt, 0, 64));
    Term top = bv_join(smt, bv_slice(smt, nan, term_width(smt, nan) - 1, 1),
                       bv_number(smt, ((IrBits)1 << (width - 1 - wanted)) - 1, width - 1 - wanted));
    return bv_join(smt, top, bv_slice(smt, padded, 64 + given - wanted, wanted));
}

/* Every NaN that the source makes is the one that it is compared with, so that it is passed along; or that
 * with the other sign, in case it is negated on the way. */
static void add_nan_instances(Smt *smt, Guesses *guesses, const Terms *goals) {
    for (size_t n = 0; n < 2 * goals->count && n < 4; n++) {
        Term goal = goals->items[n / 2];
        unsigned width = term_width(smt, goal);
        Term nan = n % 2 ? BV(xor, goal, bv_like(smt, goal, ir_sign_bit(width))) : goal;
        Terms instance = guesses->instances.items[0];
        instance.items = ARENA_COPY(smt->arena, Term, instance.items, instance.count);
        bool changed = false;
        for (size_t i = 0; i < instance.count; i++) {
            unsigned own_width = term_width(smt, instance.items[i]);
            if (pick_of(smt, guesses->picks.items[i])->origin != PICK_NAN ||
                (width != 16 && width != 32 && width != 64))
                continue;
            instance.items[i] = own_width == width ? nan : nan_of_width(smt, nan, own_width);
            changed = true;
        }
        if (changed)
            VEC_PUSH(smt->arena, &guesses->instances, instance);
    }
}

Guesses guesses_for(Smt *smt, Term formula, Term context) {
    Guesses guesses = {.formula = formula};
    Guesser guesser = {.smt = smt, .guesses = &guesses};
    Picks picks = {0};
    Map seen = {0};
    picks_collect(smt, formula, &seen, &picks);
    size_t own_count = picks.count;
    picks_collect(smt, context, &seen, &picks);
    for (size_t i = 0; i < picks.count; i++) {
        if (picks.items[i]->side == TARGET) {
            VEC_PUSH(smt->arena, &guesses.opposing, picks.items[i]);
        } else if (i < own_count) {
            map_put(&guesser.indices, smt->arena, term_id(smt, picks.items[i]->variable),
                    ARENA_COPY(smt->arena, size_t, &guesses.picks.count, 1));
            VEC_PUSH(smt->arena, &guesses.picks, picks.items[i]->variable);
        }
    }
    if (!guesses.picks.count) {
        VEC_PUSH(smt->arena, &guesses.instances, (Terms){0});
        return guesses;
    }
    facts_of(&guesser, formula);
    facts_of(&guesser, context);
    Terms aligned = uniform_instance(smt, &guesses, 0);
    align(&guesser, formula, NULL, &(Map){0}, aligned.items);
    VEC_PUSH(smt->arena, &guesses.instances, aligned);
    VEC_PUSH(smt->arena, &guesses.instances, routed_instance(smt, &guesses, aligned));
    invert_comparisons(&guesser, formula, &(Map){0});
    add_nan_instances(smt, &guesses, &guesser.goals);
    for (size_t n = 0; n < MAX_UNIFORM && n < guesses.opposing.count; n++)
        VEC_PUSH(smt->arena, &guesses.instances, uniform_instance(smt, &guesses, n));
    for (unsigned which = 0; which < CORNERS; which++) {
        Terms instance = {0};
        for (size_t i = 0; i < guesses.picks.count; i++)
            VEC_PUSH(smt->arena, &instance, corner(smt, guesses.picks.items[i], which));
        VEC_PUSH(smt->arena, &guesses.instances, instance);
    }
    return guesses;
}

Terms guesses_for_pick(Smt *smt, const Guesses *guesses, size_t pick) {
    enum { MAX_GUESSES = 32 };
    Term variable = guesses->picks.items[pick];
    Terms found = counterparts(smt, guesses, variable, true);
    for (size_t i = 0; i < guesses->inversions.count; i++)
        if (guesses->inversions.items[i].pick == pick)
            VEC_PUSH(smt->arena, &found, guesses->inversions.items[i].term);
    for (unsigned which = 0; which < CORNERS; which++)
        VEC_PUSH(smt->arena, &found, corner(smt, variable, which));
    for (size_t i = guesses->bystanders.count; i-- && found.count < MAX_GUESSES;)
        if (term_width(smt, guesses->bystanders.items[i]) == term_width(smt, variable))
            VEC_PUSH(smt->arena, &found, guesses->bystanders.items[i]);
    return found;
}
