/* Deciding a refinement, whose picks alternate between the two sides, without handing Z3 a quantifier. */
#pragma once

#include "oracle/smt/query.h"
#include "oracle/smt/refinement.h"

typedef VEC(Assignment) Assignments;

/* Satisfiable means that there is a counterexample. It comes as one assignment for each result of the target
 * that it takes to defeat the source; they differ only in the picks that each use makes afresh. */
QueryAnswer game_play(Smt *smt, Term assumptions, const Refinement *refinement, Assignments *counterexample);
