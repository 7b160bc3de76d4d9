/* How far a case has come on the way from a reduced one to a C program that fails. */
#pragma once

#include "triage/c/toolchain.h"

typedef enum {
    RUNG_NONE,
    RUNG_FAILS,         /* under the bug's own pipeline */
    RUNG_HAS_C_TYPES,   /* and C can say it, apart from flags and attributes */
    RUNG_FAILS_AS_C,    /* even without those, on an input that is defined in C */
    RUNG_AFTER_CLEANUP, /* even if -O1 has run first */
    RUNG_SURVIVES,      /* under all that clang runs, and a cure mends that */
    RUNG_VISIBLE,       /* and not only as poison */
    RUNGS
} Rung;

/* What came of running one case. */
typedef struct {
    bool fails, is_done;
    Verdict verdict;            /* if a pass has made it wrong */
    const Execution *execution; /* if a back end has */
    const IrCase *source, *target;
} Outcome;

typedef struct {
    IrCase *subject;
    const Verdict *hint; /* of its parent; or NULL */
    /* These are set by the ladder. */
    Rung rung;
    size_t folded;      /* how many of its instructions the passes before the guilty one take away */
    IrCase *restricted; /* NULL if C cannot say it */
    Outcome outcome;    /* on that rung */
} Climber;

typedef VEC(Climber *) Climbers;

/* Finds the rung of each. */
void ladder_rank(Toolchain *toolchain, Climbers climbers, Effort effort, Arena *arena);
/* The same, but it asks only whether each is on one of the top two. */
void ladder_rank_at_top(Toolchain *toolchain, Climbers climbers, Effort effort, Arena *arena);
/* Does one of them have the bug with no option for the pass? */
bool ladder_any_fails_without_options(Toolchain *toolchain, Climbers climbers, Arena *arena);
