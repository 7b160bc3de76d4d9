/* The refinement oracle: may the optimizer turn this source into that target?
 *
 * It tries three tiers and stops at the first answer: the two are identical; the evaluator tells them apart,
 * or tries every input; the solver decides. */
#pragma once

#include "oracle/behaviour.h"
#include "oracle/eval/eval.h"

typedef enum {
    VERDICT_CORRECT,
    VERDICT_INCORRECT,
    VERDICT_BOUNDED,
    VERDICT_UNKNOWN,
    VERDICT_UNSUPPORTED,
    VERDICT_KINDS
} VerdictKind;
typedef enum { METHOD_NONE, METHOD_IDENTICAL, METHOD_EVALUATE, METHOD_SOLVE } Method;

typedef enum {
    EFFORT_QUICK,  /* one round of the evaluator: for the bulk of a campaign */
    EFFORT_REFUTE, /* more rounds, and the solver only on inputs that look wrong: for reducing */
    EFFORT_DECIDE,
} Effort;

enum { ORACLE_DEFAULT_UNROLL = 8 };

typedef struct {
    unsigned release; /* whose semantics hold */
    Effort effort;
    bool no_undef_inputs, no_poison_inputs;
    bool shares_declarations; /* the two sides are from one module */
    double seconds;           /* for the solver, in each check */
    /* On some large formulas Z3 ignores its limits for minutes. A watched child can set this, and is then
     * ended with SIGPROF when that happens. */
    bool may_end_process;
    bool hides_private_globals; /* what an internal variable holds at the end makes no counterexample */
    bool skips_long_runs;       /* a counted loop is not run to its end, which may take seconds */
    unsigned unroll[SIDES];
    const Input *first_try; /* a likely counterexample, or NULL. It may be for other arguments */
    unsigned first_try_lanes;
} OracleOptions;

typedef struct {
    VerdictKind kind;
    Method method;
    const char *note;      /* why it is unknown or unsupported */
    bool suspicious;       /* unknown, but an input looked wrong; it is in `witness` */
    bool source_ran;       /* on some input the source was not undefined, */
    bool source_defined;   /* nor wholly poison */
    bool always_undefined; /* the source is proved to be */
    bool took_long_run;    /* to be refuted */
    bool internal_error;   /* the evaluator and the solver disagree */
    const Pair *pair;
    Witness witness; /* if incorrect */
} Verdict;

/* Holds memory that is reused between checks. A zeroed one is ready. */
typedef struct {
    Evaluator evaluator;
    BehaviourCache programs;
    uint64_t runnable_cpu; /* a hash of the last whose code was found to run on this machine */
} Oracle;

void oracle_free(Oracle *oracle);

/* Does `target` refine `source`? The verdict lives in `arena`, and points into both cases. */
Verdict oracle_check(Oracle *oracle, const IrCase *source, const IrCase *target, const OracleOptions *options,
                     Arena *arena);

/* Is the case, on some likely input, neither undefined nor wholly poison? */
bool oracle_finds_defined_run(Oracle *oracle, const IrCase *subject, unsigned release, Arena *arena);

/* Makes an incorrect verdict's counterexample as plain as it can be. Returns, for each argument, whether
 * both runs ignore it. */
const bool *oracle_simplify(Oracle *oracle, Verdict *verdict, const OracleOptions *options, Arena *arena);

const char *verdict_name(VerdictKind kind);
/* NULL for METHOD_NONE. */
const char *method_name(Method method);
