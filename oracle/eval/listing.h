/* Undef as an exact set of values: all that one side can do on one input, for small widths. */
#pragma once

#include "oracle/pair.h"

typedef enum { LISTING_UNDECIDED, LISTING_ALLOWS, LISTING_REFUTES } ListingAnswer;

/* Does the target refine the source on this input? Undecided if there is too much to list, or if either does
 * more than compute in registers. */
ListingAnswer listing_compare(const Pair *pair, const Input *input, Arena *arena);
/* Finds a value that a lane of the target's result can have on this input, and that of the source cannot.
 * False if there is none, or if that is undecided. */
bool listing_find_excess(const Pair *pair, const Input *input, unsigned *lane, IrLane *value, Arena *arena);
