/* The oracle's inside: one check in progress. */
#pragma once

#include "oracle/oracle.h"

typedef struct {
    Oracle *oracle;
    const OracleOptions *options;
    const Pair *pair;
    Arena *arena;
    double seconds_left; /* of the solver's budget */
    Verdict verdict;
    bool only_nans_are_left; /* every other input has been tried */
    bool is_too_long;        /* no run ends within the unrolling */
    bool unrolls_further;
    double deadline; /* set when the solver is first used */
    bool tried_hidden_undef;
    const char *doubt_from_undef; /* why no proof stands, or NULL */
} Check;

/* tiers.c. Takes the pair through the tiers, as far as the options' effort goes. */
Verdict check_with_vscale(Oracle *oracle, const IrCase *source, const IrCase *target, unsigned vscale,
                          const OracleOptions *options, Arena *arena);
/* Does the input show that the target is wrong? If so the verdict says so, and has it as its witness. */
bool check_input(Check *check, const Input *input);
/* Correct, bounded, incorrect or unknown, for the inputs that `check->pair` allows. */
VerdictKind check_prove(Check *check);

/* caveats.c. Why the pair cannot be called correct, whatever is proved of it; or NULL. */
const char *check_caveat(const Pair *pair, Arena *arena);

/* hidden_undef.c. Proves the pair with undef also where the tiers do not try it, and sets `doubt_from_undef`
 * if that fails. VERDICT_UNKNOWN then, and also if there is no such place. */
VerdictKind check_prove_hidden_undef(Check *check);
/* unchecked_promises.c. Why a pair in which no tier has found a fault may still be wrong; or NULL. */
const char *unchecked_promise(const Pair *pair, Arena *arena);
bool target_drops_returned(const Pair *pair);

/* second_call.c. Does the counterexample show only in what an internal variable is left with? */
bool rests_on_private_global(const Verdict *verdict);
/* Can the two sides be told apart in some other way, once each is called twice? */
bool second_call_shows_it(Oracle *oracle, const IrCase *source, const IrCase *target,
                          const OracleOptions *options, Arena *arena);
