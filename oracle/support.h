/* What the oracle models. Our IR can represent more than this, for the judges that need no oracle. */
#pragma once

#include "base/error.h"
#include "ir/ir.h"

/* False, with an error that names it, if the case holds something that the oracle does not model. A pair of
 * supported cases can still be unsupported: see pair_analyse. */
bool oracle_supports(const IrCase *subject, Error *why);
/* The same for one value, in that block of the function. For an argument, only its type is looked at. */
bool oracle_supports_value(const IrFunction *function, uint32_t block, const IrValue *value, Error *why);

/* library.c. Does LLVM know what the C library's function of this name does? */
bool oracle_is_library_function(const char *name, Arena *arena);
