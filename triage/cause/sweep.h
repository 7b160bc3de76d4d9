/* Sweeping a wrong rewrite: for which constants, predicates, widths and flags it fires, and for which it is
 * wrong. The border between right and wrong is the condition that LLVM fails to check. */
#pragma once

#include "triage/triage.h"

enum { SWEEP_MOST_CONSTANTS = 3 };

/* One variation of the source, on which the pass makes the same rewrite. */
typedef struct {
    const char *name; /* "2", "(2, 0)", "slt", "i16" or "nuw on %a" */
    VerdictKind verdict;
    IrBits constants[SWEEP_MOST_CONSTANTS];
    const IrCase *source, *target;
} Firing;

typedef struct {
    const char *name; /* of what is varied: "C", "(C1, C2)" or "%c" */
    size_t tried;
    VEC(Firing) firings;
} SweepAxis;

typedef struct {
    /* These constants of the source are varied together. */
    IrRef constants[SWEEP_MOST_CONSTANTS];
    unsigned constant_count;
    StringList meanings; /* for each: "C1 for the 3 in %m" */
    bool is_exhaustive;
    bool leaves_some_out; /* on which the source was never seen to be defined */

    SweepAxis of_constants, of_predicate, of_width, of_flags; /* the last adds one flag at a time */
    const char *symbolic_pair; /* a module whose @src and @tgt take the constants as arguments; or NULL */
    size_t symbolic_firings;   /* how many of the firings give just its flags and predicates */
    bool assumes_firings;      /* it allows no constants but those that were seen to fire */
} Sweep;

/* The finding has a pair. A large one gets an empty sweep. Unless its pipeline makes that rewrite of the
 * source alone, only the constants are varied. */
Sweep sweep_rewrite(const Triage *triage, const Finding *finding, const IrCase *after_step,
                    IrFlags wrong_flags, bool fails_alone, Arena *arena);
/* "C", or "C1" and so on. */
const char *sweep_constant_name(const Sweep *sweep, unsigned index, Arena *arena);
/* symbolic.c. Sets the symbolic pair, if it can be written. */
void sweep_write_symbolic_pair(const Triage *triage, const Finding *finding, Sweep *sweep, Arena *arena);
