/* Undef as an exact set of values: all that one side can do on one input, for small widths. */
#pragma once

#include "oracle/pair.h"

enum { LISTING_MAX_VALUES = 256 };

/* What a use of one lane may see. */
typedef struct {
    IrBits *values;
    unsigned count;
    bool poison;
} LaneSet;

/* What a run returns, for one choice at each freeze. */
typedef VEC(const LaneSet *) ListedResults;

typedef struct {
    bool undefined; /* some choice reaches undefined behaviour */
    ListedResults results;
    /* Each lane has its own set. If lanes depend on the same pick, not every mix of them is possible, and
     * the listing says too much. */
    bool exact;
} Listing;

/* False if there is too much to list, or the function does more than compute in registers. */
bool listing_make(const Pair *pair, Side side, const Input *input, Arena *arena, Listing *listing);

typedef enum { LISTING_UNDECIDED, LISTING_ALLOWS, LISTING_REFUTES } ListingAnswer;

/* Does the target refine the source on this input? */
ListingAnswer listing_compare(const Pair *pair, const Input *input, Arena *arena);
