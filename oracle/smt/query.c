/* Each query gets a new solver. Z3's SMT core answers most at once, and goes first, briefly; its
 * preprocessing and SAT core cost more to start, and do far better on the rest. */
#include "oracle/smt/query.h"

#include "base/clock.h"

#include <math.h>

enum { FIRST_ATTEMPT_RESOURCES = 150000 };

/* About what Z3 gets through in a second, on the slower kinds of formula. */
static const double resources_per_second = 2.5e6;

double query_seconds_spent(const Smt *smt) {
    return (double)smt->resources_used / resources_per_second;
}

void query_set_budget(Smt *smt, double seconds, double deadline) {
    smt->resources_left = (uint64_t)fmin(seconds * resources_per_second, 1e18);
    smt->deadline = deadline;
}

static bool query_budget_spent(const Smt *smt) {
    return !smt->resources_left || clock_now() >= smt->deadline;
}

static Z3_tactic tactic_named(const Smt *smt, const char *name) {
    Z3_tactic tactic = Z3_mk_tactic(smt->z3, name);
    Z3_tactic_inc_ref(smt->z3, tactic);
    return tactic;
}

static Z3_solver solver_of_tactics(const Smt *smt, const char *names) {
    StringList steps = string_split(smt->arena, names, " ");
    Z3_tactic whole = tactic_named(smt, steps.items[0]);
    for (size_t i = 1; i < steps.count; i++) {
        Z3_tactic step = tactic_named(smt, steps.items[i]);
        Z3_tactic longer = Z3_tactic_and_then(smt->z3, whole, step);
        Z3_tactic_inc_ref(smt->z3, longer);
        Z3_tactic_dec_ref(smt->z3, whole);
        Z3_tactic_dec_ref(smt->z3, step);
        whole = longer;
    }
    Z3_solver solver = Z3_mk_solver_from_tactic(smt->z3, whole);
    Z3_solver_inc_ref(smt->z3, solver);
    Z3_tactic_dec_ref(smt->z3, whole);
    return solver;
}

static const char *tactics_for(const Smt *smt, QueryKind kind) {
    if (kind == QUERY_QUANTIFIED)
        return smt->has_floats ? "smt" : "ufbv";
    if (smt->has_floats)
        return smt->has_functions ? "simplify smt" : "qffpbv";
    return smt->has_functions && kind != QUERY_SMALL ? "qfufbv" : "qfbv";
}

static void limit(const Smt *smt, Z3_solver solver, uint64_t resources) {
    Z3_context z3 = smt->z3;
    Z3_params limits = Z3_mk_params(z3);
    Z3_params_inc_ref(z3, limits);
    Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "rlimit"),
                       (unsigned)fmin(fmin((double)resources, (double)smt->resources_left), UINT32_MAX));
    Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "timeout"),
                       (unsigned)fmin(fmax(1000 * (smt->deadline - clock_now()), 1), INT32_MAX));
    Z3_params_set_bool(z3, limits, Z3_mk_string_symbol(z3, "ctrl_c"), false);
    Z3_solver_set_params(z3, solver, limits);
    Z3_params_dec_ref(z3, limits);
}

/* Z3's count runs on from query to query. */
static void charge(Smt *smt, Z3_solver solver) {
    Z3_stats statistics = Z3_solver_get_statistics(smt->z3, solver);
    Z3_stats_inc_ref(smt->z3, statistics);
    for (unsigned i = 0; i < Z3_stats_size(smt->z3, statistics); i++) {
        if (strcmp(Z3_stats_get_key(smt->z3, statistics, i), "rlimit count") != 0)
            continue;
        uint64_t total = Z3_stats_is_uint(smt->z3, statistics, i)
                             ? Z3_stats_get_uint_value(smt->z3, statistics, i)
                             : (uint64_t)Z3_stats_get_double_value(smt->z3, statistics, i);
        uint64_t used = total - smt->resources_used;
        smt->resources_left -= used < smt->resources_left ? used : smt->resources_left;
        smt->resources_used = total;
    }
    Z3_stats_dec_ref(smt->z3, statistics);
}

static void collect_variables(Smt *smt, Term term, Map *seen, Terms *variables) {
    if (Z3_get_ast_kind(smt->z3, term) != Z3_APP_AST || map_get(seen, term_id(smt, term)))
        return;
    map_put(seen, smt->arena, term_id(smt, term), term);
    if (!term_arity(smt, term) && term_kind(smt, term) == Z3_OP_UNINTERPRETED)
        VEC_PUSH(smt->arena, variables, term);
    for (unsigned i = 0, count = term_arity(smt, term); i < count; i++)
        collect_variables(smt, term_argument(smt, term, i), seen, variables);
}

static Term evaluate(const Smt *smt, Z3_model model, Term term, bool complete) {
    Term value = term;
    Z3_model_eval(smt->z3, model, term, complete, &value);
    return value;
}

static Assignment read_model(Smt *smt, Z3_model model, Term formula) {
    Assignment assignment = {.model = model};
    collect_variables(smt, formula, &(Map){0}, &assignment.variables);
    for (size_t i = 0; i < assignment.variables.count; i++)
        VEC_PUSH(smt->arena, &assignment.values, evaluate(smt, model, assignment.variables.items[i], true));
    return assignment;
}

static QueryAnswer attempt(Smt *smt, Term formula, const char *tactics, uint64_t resources, Z3_model *model) {
    if (query_budget_spent(smt))
        return QUERY_GAVE_UP;
    Z3_solver solver = solver_of_tactics(smt, tactics);
    limit(smt, solver, resources);
    Z3_solver_assert(smt->z3, solver, formula);
    /* Running into a limit can surface as an error, and the usual handler exits. */
    Z3_set_error_handler(smt->z3, NULL);
    Z3_lbool answer = Z3_solver_check(smt->z3, solver);
    Z3_set_error_handler(smt->z3, smt_fail);
    charge(smt, solver);
    if (answer == Z3_L_TRUE) {
        *model = Z3_solver_get_model(smt->z3, solver);
        Z3_model_inc_ref(smt->z3, *model);
        VEC_PUSH(smt->arena, &smt->models, *model);
    }
    Z3_solver_dec_ref(smt->z3, solver);
    if (answer == Z3_L_UNDEF)
        return QUERY_GAVE_UP;
    return answer == Z3_L_TRUE ? QUERY_SATISFIABLE : QUERY_UNSATISFIABLE;
}

QueryAnswer query(Smt *smt, Term formula, QueryKind kind, Assignment *assignment) {
    Term simple = kind == QUERY_QUANTIFIED ? formula : term_simplify(smt, formula);
    if (simple == smt->no)
        return QUERY_UNSATISFIABLE;
    Z3_model model = NULL;
    QueryAnswer answer = QUERY_GAVE_UP;
    if (kind != QUERY_QUANTIFIED && !smt->has_floats)
        answer = attempt(smt, simple, "smt", FIRST_ATTEMPT_RESOURCES, &model);
    if (answer == QUERY_GAVE_UP)
        answer = attempt(smt, simple, tactics_for(smt, kind), UINT64_MAX, &model);
    if (answer == QUERY_SATISFIABLE && assignment)
        *assignment = read_model(smt, model, formula);
    return answer;
}

Term assignment_value(const Smt *smt, const Assignment *assignment, Term term) {
    return evaluate(smt, assignment->model,
                    term_substitute(smt, term, &assignment->variables, &assignment->values), true);
}

/* Evaluating with completion gives an interpretation to each variable and function that had none. */
Term assignment_pin(Smt *smt, const Assignment *assignment, Term term) {
    term = term_substitute(smt, term, &assignment->variables, &assignment->values);
    Terms all = {0};
    Terms picks = {0};
    Terms zeros = {0};
    Terms others = {0};
    Terms values = {0};
    collect_variables(smt, term, &(Map){0}, &all);
    for (size_t i = 0; i < all.count; i++) {
        const Pick *pick = pick_of(smt, all.items[i]);
        if (pick && pick->side == SOURCE) {
            VEC_PUSH(smt->arena, &picks, all.items[i]);
            VEC_PUSH(smt->arena, &zeros, bv_like(smt, all.items[i], 0));
        } else {
            VEC_PUSH(smt->arena, &others, all.items[i]);
            VEC_PUSH(smt->arena, &values, evaluate(smt, assignment->model, all.items[i], true));
        }
    }
    term = term_substitute(smt, term, &others, &values);
    if (!smt->has_functions)
        return term_simplify(smt, term);
    evaluate(smt, assignment->model, term_substitute(smt, term, &picks, &zeros), true);
    return evaluate(smt, assignment->model, term, false);
}

Assignment assignment_with(const Smt *smt, const Assignment *assignment, const Terms *variables,
                           const Terms *values) {
    Assignment changed = {.model = assignment->model};
    Map replaced = {0};
    for (size_t i = 0; i < variables->count; i++) {
        map_put(&replaced, smt->arena, term_id(smt, variables->items[i]), variables->items[i]);
        VEC_PUSH(smt->arena, &changed.variables, variables->items[i]);
        VEC_PUSH(smt->arena, &changed.values, values->items[i]);
    }
    for (size_t i = 0; i < assignment->variables.count; i++) {
        if (!map_get(&replaced, term_id(smt, assignment->variables.items[i]))) {
            VEC_PUSH(smt->arena, &changed.variables, assignment->variables.items[i]);
            VEC_PUSH(smt->arena, &changed.values, assignment->values.items[i]);
        }
    }
    return changed;
}
