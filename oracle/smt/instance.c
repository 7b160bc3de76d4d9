/* Cheap guesses are tried first, by evaluating them. If none fits, the solver finds numbers that do, and each
 * number is then replaced by the first guess that does as well. */
#include "oracle/smt/instance.h"

#include "base/rng.h"

enum { INVERTED_INSTANCES = 3, MAX_GENERALISED = 48, MAX_DIVERSIFIED = 40 };

typedef struct {
    Smt *smt;
    const Guesses *guesses;
    const Assignment *assignment;
    const Term *fixed;
    Term pinned; /* the formula, with only the picks left open */
    Terms terms, values;
} InstanceSearch;

static bool holds(InstanceSearch *search) {
    Term closed = term_substitute(search->smt, search->pinned, &search->guesses->picks, &search->values);
    return assignment_value(search->smt, &(Assignment){.model = search->assignment->model}, closed) ==
           search->smt->yes;
}

static void set(InstanceSearch *search, size_t pick, Term term) {
    search->terms.items[pick] = search->fixed && search->fixed[pick] ? search->fixed[pick] : term;
    term = search->terms.items[pick];
    search->values.items[pick] =
        term_is_constant(search->smt, term) ? term : assignment_value(search->smt, search->assignment, term);
}

/* Keeps the change only if the formula then holds. `term` may hold the other picks. */
static bool try_change(InstanceSearch *search, size_t pick, Term term, bool holds_now) {
    Term old_term = search->terms.items[pick];
    Term old_value = search->values.items[pick];
    set(search, pick, term_substitute(search->smt, term, &search->guesses->picks, &search->terms));
    if (search->values.items[pick] == old_value ? holds_now : holds(search))
        return true;
    search->terms.items[pick] = old_term;
    search->values.items[pick] = old_value;
    return false;
}

static bool try_guesses(InstanceSearch *search) {
    const Guesses *guesses = search->guesses;
    for (unsigned inverting = 0; inverting < 2; inverting++) {
        for (size_t n = 0; n < guesses->instances.count && (!inverting || n < INVERTED_INSTANCES); n++) {
            for (size_t pick = 0; pick < guesses->picks.count; pick++)
                set(search, pick, guesses->instances.items[n].items[pick]);
            if (!inverting && holds(search))
                return true;
            for (size_t i = 0; inverting && i < guesses->inversions.count; i++)
                if (try_change(search, guesses->inversions.items[i].pick, guesses->inversions.items[i].term,
                               false))
                    return true;
        }
    }
    return false;
}

/* Numbers are easier to put a name to if they are those of some guess. */
static Term among_guesses(InstanceSearch *search) {
    Smt *smt = search->smt;
    const Guesses *guesses = search->guesses;
    Term all = smt->yes;
    for (size_t pick = 0; pick < guesses->picks.count; pick++) {
        Term any = smt->no;
        for (size_t n = 0; n < guesses->instances.count; n++)
            any = term_or(smt, any,
                          term_equal(smt, guesses->picks.items[pick],
                                     assignment_value(smt, search->assignment,
                                                      guesses->instances.items[n].items[pick])));
        all = term_and(smt, all, search->fixed && search->fixed[pick] ? smt->yes : any);
    }
    return all;
}

static QueryAnswer solve_for_numbers(InstanceSearch *search, Term restriction) {
    Smt *smt = search->smt;
    const Terms *picks = &search->guesses->picks;
    for (size_t pick = 0; search->fixed && pick < picks->count; pick++)
        if (search->fixed[pick])
            restriction =
                term_and(smt, restriction,
                         term_equal(smt, picks->items[pick],
                                    assignment_value(smt, search->assignment, search->fixed[pick])));
    Assignment numbers;
    QueryAnswer answer = query(smt, term_and(smt, search->pinned, restriction), QUERY_SMALL, &numbers);
    for (size_t pick = 0; answer == QUERY_SATISFIABLE && pick < picks->count; pick++)
        set(search, pick, assignment_value(smt, &numbers, picks->items[pick]));
    return answer;
}

static void generalise(InstanceSearch *search) {
    for (size_t pick = 0; pick < search->guesses->picks.count && pick < MAX_GENERALISED; pick++) {
        if (try_change(search, pick, search->guesses->instances.items[0].items[pick], true))
            continue;
        Terms options = guesses_for_pick(search->smt, search->guesses, pick);
        for (size_t i = 0; i < options.count && !try_change(search, pick, options.items[i], true); i++) {
        }
    }
}

QueryAnswer instance_find(Smt *smt, const Guesses *guesses, const Assignment *assignment, const Term *fixed,
                          Terms *instance) {
    size_t count = guesses->picks.count;
    InstanceSearch search = {smt,
                             guesses,
                             assignment,
                             fixed,
                             assignment_pin(smt, assignment, guesses->formula),
                             {ARENA_NEW(smt->arena, Term, count), count, count},
                             {ARENA_NEW(smt->arena, Term, count), count, count}};
    *instance = search.terms;
    if (search.pinned == smt->no)
        return QUERY_UNSATISFIABLE;
    if (try_guesses(&search))
        return QUERY_SATISFIABLE;
    QueryAnswer answer = solve_for_numbers(&search, among_guesses(&search));
    if (answer != QUERY_SATISFIABLE)
        answer = solve_for_numbers(&search, smt->yes);
    if (answer == QUERY_SATISFIABLE)
        generalise(&search);
    return answer;
}

void instance_diversify(Smt *smt, Assignment *assignment, Term formula, uint64_t seed) {
    Rng rng = rng_stream(seed, 0);
    for (size_t i = 0; i < assignment->variables.count && i < MAX_DIVERSIFIED; i++) {
        Term old = assignment->values.items[i];
        if (!term_width(smt, old))
            continue;
        assignment->values.items[i] = bv_like(smt, old, (IrBits)rng_next(&rng) << 64 | rng_next(&rng));
        if (assignment_value(smt, assignment, formula) != smt->yes)
            assignment->values.items[i] = old;
    }
}
