/* Shrinking a case for as long as some judge keeps a smaller one. */
#pragma once

#include "ir/edit.h"

/* What trying candidates costs, which decides how many the judge gets at a time. */
typedef enum {
    COST_SLIGHT,        /* the loaded LLVM */
    COST_PER_BATCH,     /* starting an `opt` */
    COST_PER_CANDIDATE, /* a script, or a run that ends in a crash */
} CandidateCost;

typedef struct Shrinker Shrinker;

struct Shrinker {
    /* Tries the candidates in order. If it keeps one, it points `best` at a copy that it owns, and returns
     * the index; else the count. */
    size_t (*first_kept)(Shrinker *shrinker, IrCases candidates, Arena *scratch);
    void *state;
    CandidateCost cost;
    unsigned release;
    double deadline;
    bool prefers_arguments; /* to constants, so that the case reads like the pattern of the fold */

    const IrCase *best;
    const IrLane **seen; /* for each value of its entry, that in the counterexample; or NULL */

    /* Set by shrink_begin. */
    IrTidying tidying;
    bool keeps_arguments, keeps_names;
};

/* Offers the case in the form that the reductions need. False if the judge keeps no such form. */
bool shrink_begin(Shrinker *shrinker, const IrCase *subject);
/* Goes on until no reduction gives a case that the judge keeps, or until the deadline. */
void shrink(Shrinker *shrinker);
