/* The solver's tier: proves that the target refines the source, or finds an input on which it does not. */
#pragma once

#include "oracle/pair.h"

typedef enum {
    SMT_PROVED,
    SMT_BOUNDED, /* nothing is wrong within the bounds, but they do not cover every run */
    SMT_REFUTED,
    SMT_SUSPECTED, /* the encoding is approximate here, so the counterexample needs confirming */
    SMT_GAVE_UP,
} SmtOutcome;

/* How multiplications and divisions are encoded. The later ones are cheaper, and can only prove. */
typedef enum {
    ARITHMETIC_EXACT,
    /* products are multiplied out, and each product of unknowns is left uninterpreted */
    ARITHMETIC_POLYNOMIAL,
    ARITHMETIC_ABSTRACT, /* each costly operation is left uninterpreted */
} Arithmetic;

typedef struct {
    SmtOutcome outcome;
    Input input;          /* the counterexample, in the caller's arena */
    const char *why;      /* it gave up */
    bool is_too_long;     /* it gave up since no run ends within the unrolling */
    bool abstracted;      /* some arithmetic was left uninterpreted */
    bool has_polynomials; /* and ARITHMETIC_POLYNOMIAL would encode it otherwise */
    double seconds_spent; /* of the budget */
} SmtResult;

typedef struct {
    double seconds;         /* the budget: as many of Z3's resource units as take about that long */
    double deadline;        /* by the clock; 0 for `seconds` from now */
    unsigned unroll[SIDES]; /* how often each loop may jump back */
    const Input *fixed;     /* if not NULL, only these arguments are considered */
    bool only_nans;         /* only the inputs that hold a NaN are considered */
    Arithmetic arithmetic;
    bool source_only;      /* ask instead whether the source is always undefined: proved if so */
    bool seeks_uneven_run; /* only look for an input on which just one side runs past the bound */
} SmtOptions;

SmtResult smt_check(const Pair *pair, SmtOptions options, Arena *arena);
