/* Asking Z3, within the budget; and the values that it answers with. */
#pragma once

#include "oracle/smt/picks.h"

typedef enum { QUERY_UNSATISFIABLE, QUERY_SATISFIABLE, QUERY_GAVE_UP } QueryAnswer;

/* A value for each variable of a formula. Anything else, functions too, is as the model has it. */
typedef struct {
    Z3_model model;
    Terms variables, values;
} Assignment;

/* Gives the Smt a budget of Z3's resource units, which is what makes verdicts repeat; the clock is a
 * backstop. */
void query_set_budget(Smt *smt, double seconds, double deadline);
/* The resources used so far, in the same nominal seconds. */
double query_seconds_spent(const Smt *smt);

typedef enum { QUERY_PLAIN, QUERY_SMALL, QUERY_QUANTIFIED } QueryKind;

/* `assignment` may be NULL. */
QueryAnswer query(Smt *smt, Term formula, QueryKind kind, Assignment *assignment);

/* The term's value, with 0 for whatever is left open. It must hold none of the source's picks. */
Term assignment_value(const Smt *smt, const Assignment *assignment, Term term);
/* The term with all but the source's picks replaced by their values. */
Term assignment_pin(Smt *smt, const Assignment *assignment, Term term);
/* The same, but for `variables`, which take `values`. */
Assignment assignment_with(const Smt *smt, const Assignment *assignment, const Terms *variables,
                           const Terms *values);
