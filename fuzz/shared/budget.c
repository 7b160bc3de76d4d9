/* An expense may have its share of all the time so far, and a few seconds more, so that a campaign can
 * start. */
#include "fuzz/shared/budget.h"

#include <assert.h>
#include <math.h>

#define IN(phase) (1U << PHASE_##phase)

static const struct {
    double share, extra_seconds;
    unsigned phases; /* whose time counts against it; with none, it has an account of its own */
} usual[EXPENSES] = {
    [EXPENSE_SUSPICIONS] = {0.02, 0, IN(SOLVING)},
    [EXPENSE_PROOFS] = {0.01, 0, IN(SOLVING)},
    [EXPENSE_TRACING] = {0.15, 2, IN(COVERAGE)},
    [EXPENSE_FORMS] = {0.03, 1, IN(RECOGNISING)},
    [EXPENSE_FORMS_WITH_UNDEF] = {0.015, 1, IN(RECOGNISING)},
    [EXPENSE_SCREENING] = {0.15, 3, 0},
    [EXPENSE_SCREENING_LOW_PRIORITY] = {0.03, 3, 0},
    [EXPENSE_REDUCING] = {INFINITY, 3, IN(REDUCING_NEW) | IN(REDUCING_DUPLICATES)},
    [EXPENSE_DUPLICATES] = {0.10, 3, 0},
    [EXPENSE_SAMPLES] = {0.01, 0, IN(REDUCING_DUPLICATES)},
    [EXPENSE_UNDEF] = {0.06, 3, 0},
    [EXPENSE_HANGS] = {0.06, 3, 0},
};

/* The shares that differ. With a focus, the search must get to it. In a gate, the last failures must not be
 * left to pass for known ones. */
static const double with_focus[EXPENSES] = {[EXPENSE_REDUCING] = 0.15};
static const double in_gate[EXPENSES] = {[EXPENSE_SCREENING] = INFINITY,
                                         [EXPENSE_SCREENING_LOW_PRIORITY] = INFINITY};

void budget_start(Budget *budget, const Figures *figures, bool is_focused, bool is_gate) {
    budget->figures = figures;
    for (Expense expense = 0; expense < EXPENSES; expense++) {
        double share = is_focused && with_focus[expense] > 0 ? with_focus[expense] : usual[expense].share;
        budget->shares[expense] = is_gate && in_gate[expense] > 0 ? in_gate[expense] : share;
    }
}

bool budget_allows(const Budget *budget, Expense expense, double seconds) {
    double spent = (double)budget->microseconds[expense];
    double all = 1;
    for (Phase phase = 0; phase < PHASES; phase++) {
        double own = (double)budget->figures->microseconds[phase];
        spent += usual[expense].phases >> phase & 1 ? own : 0;
        all += own;
    }
    return spent + (1e6 * seconds) < (1e6 * usual[expense].extra_seconds) + (budget->shares[expense] * all);
}

void budget_charge(Budget *budget, Expense expense, double seconds) {
    assert(!usual[expense].phases);
    budget->microseconds[expense] += (uint64_t)(1e6 * seconds);
}
