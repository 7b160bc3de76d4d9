/* Checking a pair at another width. */
#pragma once

#include "base/error.h"
#include "ir/ir.h"

/* Gives the pair's first integer type that width, and scales the others alike. False if the result is not
 * valid IR. */
bool widths_change(IrCase *source, IrCase *target, unsigned width, Error *error);
