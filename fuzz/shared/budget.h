/* How much of a campaign's time may go to anything but searching. Searching gets the rest, which schedule.h
 * divides. */
#pragma once

#include "fuzz/shared/figures.h"

typedef enum {
    EXPENSE_SUSPICIONS, /* the solver settles what the evaluator suspects */
    EXPENSE_PROOFS,     /* it tries a case in which the evaluator saw nothing */
    EXPENSE_TRACING,    /* running a batch again under ptrace, for its coverage, where there is no focus */
    EXPENSE_FORMS,      /* finding the form of a failure that is like a known bug */
    EXPENSE_FORMS_WITH_UNDEF,       /* the same, if the failure has undef */
    EXPENSE_SCREENING,              /* trying known cures on such a failure */
    EXPENSE_SCREENING_LOW_PRIORITY, /* the same, if it is a hang or has undef */
    EXPENSE_REDUCING,               /* any reduction */
    EXPENSE_DUPLICATES, /* reducing another failure that no cure explains, and finding no new bug */
    EXPENSE_SAMPLES,    /* reducing one that a cure explains, in case it hides another bug */
    EXPENSE_UNDEF,      /* reducing one that has undef */
    EXPENSE_HANGS,
    EXPENSES
} Expense;

/* It lives in shared memory. */
typedef struct {
    const Figures *figures;
    double shares[EXPENSES];
    _Atomic uint64_t microseconds[EXPENSES];
} Budget;

void budget_start(Budget *budget, const Figures *figures, bool is_focused, bool is_gate);
/* Would the expense still be within its share after so many seconds more? */
bool budget_allows(const Budget *budget, Expense expense, double seconds);
/* For the expenses that are no phase of the figures. */
void budget_charge(Budget *budget, Expense expense, double seconds);
