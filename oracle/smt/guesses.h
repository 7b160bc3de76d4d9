/* Guessing what the source should pick, as terms over the inputs and the target's picks.
 *
 * Any guess is sound, since the source may pick anything. A good one answers a whole family of inputs, where
 * a number would answer one. */
#pragma once

#include "oracle/smt/picks.h"

/* Solving some comparison in the formula for a pick. The term may hold the other picks. */
typedef struct {
    size_t pick;
    Term term;
} Inversion;

typedef struct {
    Term formula;
    Terms picks;          /* the source's */
    Picks opposing;       /* the target's */
    VEC(Terms) instances; /* whole guesses, best first: a term for each pick */
    VEC(Inversion) inversions;
    Terms bystanders; /* subterms without the source's picks */
} Guesses;

/* `context` holds the terms of the target that a pick may be aligned with, besides the formula's own. */
Guesses guesses_for(Smt *smt, Term formula, Term context);
/* Single terms for one pick, best first. */
Terms guesses_for_pick(Smt *smt, const Guesses *guesses, size_t pick);
