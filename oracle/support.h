/* What the oracle models. Our IR can represent more than this, for the judges that need no oracle. */
#pragma once

#include "base/error.h"
#include "ir/ir.h"
#include "oracle/pair.h"

/* False, with an error that names it, if the case holds something that the oracle does not model. A pair of
 * supported cases can still be unsupported: see pair_analyse. */
bool oracle_supports(const IrCase *subject, Error *why);
/* Lowers the sides of a pair, and is false if either holds something that the oracle does not model. */
bool pair_admit(Pair *pair, Arena *arena, Error *error);
/* Is the value, in that block of the function, modelled as it stands, with no lowering? For an argument, only
 * its type is looked at. */
bool oracle_supports_value(const IrFunction *function, uint32_t block, const IrValue *value, Error *why);
