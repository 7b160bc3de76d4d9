/* Finding picks for the source that answer a would-be counterexample, in as general a form as we can. */
#pragma once

#include "oracle/smt/guesses.h"
#include "oracle/smt/query.h"

/* Looks for a term for each pick that makes the formula true under the assignment. Picks for which `fixed`
 * has a term keep it; it may be NULL. Unsatisfiable means that no picks at all would do. */
QueryAnswer instance_find(Smt *smt, const Guesses *guesses, const Assignment *assignment, const Term *fixed,
                          Terms *instance);
/* Changes values at random, as long as `formula` stays true, so that few of them are equal by chance. */
void instance_diversify(Smt *smt, Assignment *assignment, Term formula, uint64_t seed);
